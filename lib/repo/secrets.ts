export const REDACTED = '[redacted]';

const KEY_BLOCK =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,30}-----[\s\S]*?(?:-----END [A-Z ]{0,60}-----|$)/g;

/** Tokens that their issuers mark with a prefix. */
const PREFIXED = new RegExp(
  `\\b(?:${[
    /(?:AKIA|ASIA)[A-Z0-9]{16}/,
    /(?:gh[pousr]|github_pat|npm|hf|gsk|r8|shp(?:at|ss|ca|pa)|do[opr]_v1|lin_api|whsec|sbp|ntn|glsa|nfp|rubygems|sntry[su]|figd|pscale_(?:pw|tkn)|sb_secret)_(?=\w{0,80}[\dA-Z])[\w-]{20,}/,
    /[sr]k_(?:live|test)_\w{16,}/,
    /(?:sk|gl(?:pat|rt|dt|ptt)|pypi|xox[abeprs]|xapp|xai|pplx|tskey|sq0(?:atp|csp)|xkeysib|PMAK|NRAK|nvapi|tvly|AGE-SECRET-KEY)-(?=[\w-]{0,80}[\dA-Z])[\w-]{20,}/,
    /AIza[\w-]{35}|(?:ya29\.|GOCSPX-|dckr_pat_|hv[sb]\.|dp\.(?:pt|st)\.|ATATT3)[\w.=-]{20,}/,
    /SG\.[\w-]{16,}\.[\w-]{16,}/,
    /(?:SK|key-|dapi)[0-9a-f]{32}\b/,
    /\d{8,10}:AA[\w-]{33}/,
    /(?<!-)eyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]*/,
    /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/[\w/-]+/,
  ]
    .map((pattern) => pattern.source)
    .join('|')})`,
  'g',
);

const SECRET_NAME =
  '(?:passw(?:or)?d|passphrase|secret|token|credentials?|[_-](?:pass|pwd)|(?:api|access|private|secret|account|auth|signing|encryption|license|master)[_-]?key)';
const GAP = '[ \\t]{0,3}';

/** Values known by what stands before them, which is group 1 and stays. None of them spans a line end. */
const LABELLED = [
  /(:\/\/[^\s:/@]{0,100}:)[^\s/]{3,200}(?=@)/g,
  /(\b(?:Bearer|Basic) |\bAuthorization: [Tt]oken )(?=[\w.~+/=-]{0,200}[\d=])[\w.~+/=-]{16,}/g,
  /([?&](?:sig|signature|X-Amz-Signature)=)[\w%+/=-]{20,}/g,
  /(\bcurl [^\n]{0,200}?(?:-u|--user)[ =]["']?[^\s:]{1,100}:)[^\s"'$][^\s"']*/g,
  /( --(?:password|token|secret|api-key) )(?=[^\s$<]{0,200}\d)[^\s$<-]\S{5,}/g,
  new RegExp(
    `(${SECRET_NAME}["']?(?: ?: ?\\w{1,12})?${GAP}(?::=|=>|[:=])${GAP}["'\`])[^\\s"'\`$<{][^\\s"'\`]{5,500}(?=["'\`])`,
    'gi',
  ),
  new RegExp(`(${SECRET_NAME} ?[:=] ?)(?=[^\\s"'(]{0,200}\\d)[\\w+/!@#%^*~=-]{8,500}(?![\\w(.[])`, 'gi'),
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
