import { either } from './line.ts';

const [OTHER, HEX, LETTER, DIGIT] = [0, 1, 2, 4];
const [ESCAPE, QUOTE] = [0x1b, 0x22];
const PRIME = 0x01000193;

const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const char = String.fromCharCode(byte);
  if (/\d/.test(char)) return DIGIT;
  if (/[a-f]/i.test(char)) return HEX;
  return /[g-z]/i.test(char) || byte > 0x7f ? LETTER : OTHER;
});

function hashWord(word: string): number {
  return [...Buffer.from(word)].reduce((hash, byte) => Math.imul(hash ^ (byte | 0x20), PRIME), 0);
}

/** The number after one of these tells one error from another. */
const LABELS = new Set(
  'status statuscode code errno http exit signal error returned level sqlstate'.split(' ').map(hashWord),
);

/** Such as E0308 and TS2322. */
function isErrorCode(bytes: Uint8Array, start: number, end: number): boolean {
  let at = start;
  while (at < end && bytes[at]! >= 0x41 && bytes[at]! <= 0x5a) at++;
  const [letters, digits] = [at - start, end - at];
  while (at < end && KINDS[bytes[at]!] === DIGIT) at++;
  return at === end && letters >= 1 && letters <= 3 && digits >= 3 && digits <= 4;
}

/**
 * A hash of a line's words, without its colours, numbers and ids but with its error codes. It runs on every byte
 * of a log, so it works on the bytes themselves.
 */
export function templateOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0;
  let previous = 0;
  for (let at = start; at < end;) {
    if (KINDS[bytes[at]!] === OTHER) {
      if (bytes[at++] === ESCAPE) for (at++; at < end && bytes[at++]! < 0x40;);
      continue;
    }
    const from = at;
    let word = 0;
    let kinds = 0;
    for (let kind; at < end && (kind = KINDS[bytes[at]!]!) !== OTHER; at++) {
      kinds |= kind;
      word = Math.imul(word ^ (bytes[at]! | 0x20), PRIME);
    }
    const counts =
      kinds === DIGIT
        ? // An access log has the status after the quoted request.
          at - from <= 5 && (LABELS.has(previous) || (bytes[from - 2] === QUOTE && bytes[from - 1] === 0x20))
        : kinds & DIGIT
          ? at - from <= 7 && isErrorCode(bytes, from, at)
          : kinds !== HEX;
    if (counts) hash = Math.imul(hash ^ word ^ (hash >>> 15), PRIME);
    previous = word;
  }
  // Thirty bits stay a small integer, which a Map looks up fastest.
  return hash >> 2;
}

const VALUES = either(
  /(?<!\b(?:err|error|msg|message|reason|cause|exception|code|status)"?[=:] ?)(?:"[^"]{0,80}"(?!:)|(?<!\w)'[^']{0,80}'|`[^`]{0,80}`|‘[^’]{0,80}’|(?<==)[^\s"]+)/,
  /(?<!\S)\S*[/@\\]\S*/,
  /(?<![\w-])(?:[\w-]+\.\w{1,5}(?=[:(]\d)|[a-z]+_\w+\b(?!=))/,
  /(?<=\b(?:user|customer|account|tenant|host|id|key) )\S+/,
);

/** Coarser than a template: without quoted text, values, paths and identifiers. It is 0 when nothing is left. */
export function shapeOf(text: string): number {
  const bytes = Buffer.from(text.slice(0, 400).split(VALUES).join(' '));
  return templateOf(bytes, 0, bytes.length);
}
