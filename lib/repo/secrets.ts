export const REDACTED = '[redacted]';

const KEY_BLOCK = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[\s\S]*?(?:-----END [A-Z ]*-----|$)/g;

/** Tokens that their issuers mark with a prefix. */
const PREFIXED = new RegExp(
  `\\b(?:${[
    /(?:AKIA|ASIA)[A-Z0-9]{16}/,
    /(?:gh[pousr]|github_pat|npm|hf|gsk|r8|shp(?:at|ss|ca|pa)|do[opr]_v1|lin_api|whsec|sbp|ntn)_\w{20,}/,
    /[sr]k_(?:live|test)_\w{16,}/,
    /(?:sk|glpat|pypi|xox[abeprs]|xapp|xai|pplx)-(?=[\w-]{0,80}\d)[\w-]{20,}/,
    /AIza[\w-]{35}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/,
    /SG\.[\w-]{16,}\.[\w-]{16,}/,
    /eyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]*/,
    /hooks\.slack\.com\/services\/[\w/]+/,
  ]
    .map((pattern) => pattern.source)
    .join('|')})`,
  'g',
);

const SECRET_NAME =
  '(?:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|private|secret|account)[_-]?key)';

/** Values known by what stands before them, which is group 1 and stays. */
const LABELLED = [
  /(:\/\/[^\s:/@]{0,100}:)[^\s@/]{3,200}(?=@)/g,
  /(\b(?:Bearer|Basic)\s)(?=[\w.~+/=-]{0,200}[\d=])[\w.~+/=-]{16,}/g,
  new RegExp(
    `(${SECRET_NAME}["']?(?:\\s?:\\s?\\w{1,12})?\\s{0,3}(?::=|=>|[:=])\\s{0,3}["'\`])[^\\s"'\`$<{][^\\s"'\`]{5,}(?=["'\`])`,
    'gi',
  ),
  new RegExp(`(${SECRET_NAME}\\s?[:=]\\s?)(?=[^\\s"'(]{0,200}\\d)[\\w+/!@#%^*~=-]{8,}(?![\\w(.[])`, 'gi'),
];

/** Replaces secrets with a mark. Line numbers stay as they were. */
export function redact(text: string): string {
  const marked = text
    .replace(KEY_BLOCK, (block) => REDACTED + block.replace(/[^\n]/g, ''))
    .replace(PREFIXED, REDACTED);
  return LABELLED.reduce((rest, pattern) => rest.replace(pattern, `$1${REDACTED}`), marked);
}

const SECRET_FILE =
  /(?:^|\/)(?:\.env(?:\.[^/]*)?|[^/]*\.env|\.envrc|\.npmrc|\.pypirc|[._]netrc|\.pgpass|\.htpasswd|\.git-credentials|id_(?:rsa|dsa|ecdsa|ed25519)|credentials(?:\.json)?|secrets?\.(?:json|ya?ml|toml)|service[-_]?account[^/]*\.json|[^/]*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate|tfvars))$/i;

/** A file that exists to hold secrets. Its published template does not. */
export function isSecretFile(path: string): boolean {
  return SECRET_FILE.test(path) && !/\.(?:example|sample|template|dist)$/i.test(path);
}
