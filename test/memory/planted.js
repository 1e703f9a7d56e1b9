/** Made-up secrets of common kinds, each in a line as people paste it. They are generated, so none is in the source. */
export function plantedSecrets(seed) {
  let state = seed;
  const random = () => (state = (Math.imul(state, 1103515245) + 12345) >>> 0) / 2 ** 32;
  const from = (alphabet) => (length) =>
    Array.from({ length }, () => alphabet[Math.floor(random() * alphabet.length)]).join('');
  const [digits, upper] = ['0123456789', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const [mixed, hex, caps, number] = [
    digits + upper + upper.toLowerCase(),
    `${digits}abcdef`,
    digits + upper,
    digits,
  ].map(from);
  const password = () => `${from('abcdefghijk')(6)}${number(2)}!${from(upper)(2)}`;
  const bare = (secret) => [secret, secret];
  const inLine = (line, secret) => [line.replace('%', secret), secret];
  const prefixes = [
    'ghp_',
    'gho_',
    'github_pat_',
    'glpat-',
    'npm_',
    'pypi-',
    'hf_',
    'sk-ant-api03-',
    'sk-proj-',
    'sk_live_',
    'whsec_',
    'xoxb-1-',
    'dop_v1_',
    'dckr_pat_',
    'hvs.',
    'ya29.',
    'shpat_',
    'lin_api_',
  ];

  return [
    ...prefixes.map((prefix) => bare(prefix + mixed(36))),
    bare(`AKIA${caps(16)}`),
    bare(`AIza${mixed(35)}`),
    bare(`SG.${mixed(22)}.${mixed(43)}`),
    bare(`SK${hex(32)}`),
    bare(`${hex(32)}-us6`),
    bare(`${number(10)}:AA${mixed(33)}`),
    bare(`eyJ${mixed(20)}.eyJ${mixed(40)}.${mixed(43)}`),
    bare(`${mixed(13)}/${mixed(12)}+${mixed(13)}`),
    bare([8, 4, 4, 4, 12].map(hex).join('-')),
    inLine('-----BEGIN RSA PRIVATE KEY-----\n%\n-----END RSA PRIVATE KEY-----', mixed(64)),
    inLine('https://hooks.slack.com/services/T0/B0/%', mixed(24)),
    inLine('AccountName=shop;AccountKey=%==', mixed(86)),
    inLine('Authorization: Bearer %', mixed(32)),
    inLine('Authorization: Basic %=', mixed(23)),
    inLine('https://example.com/file?sig=%', mixed(30)),
    inLine('{"client_secret": "%"}', mixed(18)),
    inLine('x-api-key: %', hex(24)),
    ...[
      'postgres://shop:%@db/shop',
      'redis://:%@cache:6379',
      'export DB_PASSWORD=%',
      'SMTP_PASS="%"',
      'password: %',
      'Server=db;Pwd=%;',
      'the password is %',
      'the password for staging is %',
      'mysql -u root -p% shop',
      'curl -u admin:% localhost',
      'docker login -u me -p %',
      'deploy --password %',
    ].map((line) => inLine(line, password())),
    bare(`${from('abcdefg')(7)}.x@mail.example`),
    bare(`+49 170 ${number(7)}`),
    bare(`(415) 555-${number(4)}`),
  ];
}
