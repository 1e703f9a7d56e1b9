import { redact, REDACTED } from '../repo/secrets.ts';
import { clip } from '../repo/text.ts';

const EMAIL =
  /(?<![\w.+%-])(?!git@)[\w.+%\u00c0-\u024f-]{1,64}@[A-Za-z\u00c0-\u024f\d][\w\u00c0-\u024f-]{0,62}(?:\.[\w-]{1,63}){0,5}\.[A-Za-z]{2,24}\b/g;
const PHONE =
  /(?<![\w.+/-])(?:\+\d(?:[ .()-]{0,2}\d){7,14}|(?:1[ -])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}|0\d{1,4}(?:[ -]\d{2,7}){1,4}(?<=[\d -]{11}))(?![\w-]|\.\d)/g;
const CARD_OR_SOCIAL_SECURITY = /\b(?:[3-6]\d{3}(?:[ -]\d{4}){3}|\d{3}-\d\d-\d{4})\b/g;

/** In prose and commands, where `redact` holds back for the sake of source code. Group 1 stays. */
const SPOKEN = [
  /(\b(?:password|passwd|passphrase|passcode)(?: (?:for|of|to|on) [^\n]{1,40}?)?(?: is| was|:| to)? ["'`]?)(?=\S{0,60}[\d!@#%^&*])[^\s"'`]{4,}/gi,
  /(\b(?:secret|token|key)(?: is| was|:) ["'`]?)(?=[^\s/]{0,60}\d)[^\s"'`/]{8,}/gi,
  /((?:PASS(?:WORD|WD|PHRASE)?|SECRET|TOKEN|_PWD|_KEY)=|(?:[Pp]assword|[Pp]wd)=|[Pp]assword: |--password[= ])(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s"'$[][^\s;]*)/g,
  /(\b(?:mysql(?:dump)? [^\n]{0,200}?-p(?! )|(?:sshpass|docker login) [^\n]{0,200}?-p |redis-cli [^\n]{0,200}?-a ))\S+/g,
];

const LONG_RUN = /[\w+/=-]{20,}/g;

/** A word of a name or a path: letters of one case, with a vowel and no pile of consonants. */
const WORD = /[A-Z]?[a-z]{2,}|[A-Z]{3,}(?![a-z])/g;
const isSpeakable = (word: string): boolean => /[aeiouy]/i.test(word) && !/[^aeiouy]{5}/i.test(word);

/** Names and paths are mostly words. A generated key changes between letters, digits and case too often for that. */
function looksGenerated(run: string): boolean {
  if (/[0-9a-f]{24}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i.test(run)) return true;
  const mixed = run
    .split(/[/_=+-]/)
    .filter((part) => /\d\D|[a-z][A-Z]/.test(part))
    .join('');
  const words = (mixed.match(WORD) ?? []).filter(isSpeakable);
  const wordiness = words.reduce((sum, { length }) => sum + length - 1, 0) / mixed.length;
  const hasScatteredDigits = (mixed.match(/[A-Za-z]\d/g)?.length ?? 0) >= Math.max(3, mixed.length / 12);
  return mixed.length >= 16 && (wordiness < 0.5 || hasScatteredDigits);
}

/** Secrets are found before the text is cut, since half of one is not recognised. */
const SCANNED_CHARS = 2000;

/** Text that is fit to keep: one line, of at most `length` characters, without secrets or personal details. */
export function scrub(text: string, length: number): string {
  const redacted = redact(text.slice(0, length + SCANNED_CHARS).replace(/\r\n/g, '\n'));
  const clean = SPOKEN.reduce((rest, pattern) => rest.replace(pattern, `$1${REDACTED}`), redacted)
    .replace(EMAIL, '[e-mail]')
    .replace(LONG_RUN, (run) => (looksGenerated(run) ? REDACTED : run))
    .replace(CARD_OR_SOCIAL_SECURITY, REDACTED)
    .replace(PHONE, '[phone]');
  return clip(clean.replace(/\s+/g, ' ').trim(), length);
}
