import { stemmer } from 'stemmer';
import { hashText } from '../repo/text.ts';

/**
 * The index stores no word, only keys: 30 bits of a hash, and 2 bits for where the word stands. A term is the key
 * of a word in the text; adding a field gives its other keys, which sort right after it.
 */
export const Field = { text: 0, name: 1, path: 2, definition: 3 } as const;

/** A run of letters, digits and underscores, in any script. Symbols and punctuation outside ASCII end it. */
const WORD =
  /[\w\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3040-\u30fa\u30fc-\ud7ff\uf900-\ufdff\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]{2,}/g;
const ASCII_PART = /[A-Z]+s(?![a-z])|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+/g;
/** Thai, Chinese, Japanese and Korean, where a run of letters is not one word. */
const UNSPACED = /([\u0e00-\u0e7f\u3040-\ud7ff\uf900-\ufaff]+)/;
/** Longer runs are hashes and encoded data. */
const MAX_WORD_LENGTH = 80;

const STOP_WORDS = new Set(
  `an and are as at be been but by can could did do does for from had has have how if in into is it its me my no not of
  on or our should so than that the their them then there these they this those to us was we were what when where which
  while who why will with would you your const def elif else fn func let nil pub return self var`.split(
    /\s+/,
  ),
);

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

function pairsOf(run: string): string[] {
  return Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2));
}

function foreignParts(word: string): string[] {
  const plain = word
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
  return plain.split(UNSPACED).flatMap((run, at) => {
    if (at % 2 === 1) return pairsOf(run);
    return /\W/.test(run) ? run.split('_') : (run.match(ASCII_PART) ?? []);
  });
}

/** The lower-cased parts of an identifier: `parseHTTPDate` and `parse_http_date` give the same. */
export function partsOf(word: string): string[] {
  const parts = /\W/.test(word)
    ? foreignParts(word)
    : word.length > MAX_WORD_LENGTH
      ? null
      : word.match(ASCII_PART);
  return (parts ?? []).map((part) => part.toLowerCase());
}

function keyOf(text: string, field: number = Field.text): number {
  const hash = hashText(text);
  return (((hash ^ (hash >>> 15)) << 2) | field) >>> 0;
}

/** The term of one lower-cased part, unless it says nothing. */
export function termOf(part: string): number | undefined {
  return part.length < 2 || STOP_WORDS.has(part) || /^\d\d?$/.test(part) ? undefined : keyOf(stemmer(part));
}

/** The terms of a word's parts and then, for a compound, of the whole. */
export function termsOfWord(word: string): number[] {
  const parts = partsOf(word);
  if (parts.length > 1 && !UNSPACED.test(word)) parts.push(parts.join(''));
  return parts.flatMap((part) => termOf(part) ?? []);
}

export function termsOf(text: string): number[] {
  return wordsOf(text).flatMap(termsOfWord);
}

/** The key under which the files that define a name are listed. Case and underscores do not count. */
export function definitionKey(name: string): number {
  return keyOf(name.toLowerCase().replaceAll('_', ''), Field.definition);
}

/** A path as code would import it: lower-cased, without an extension or a closing `index` or `__init__`. */
export function moduleSegments(path: string): string[] {
  const segments = path
    .toLowerCase()
    .replace(/(?<=[^/])\.\w+$/, '')
    .split('/');
  return segments.length > 1 && /^(?:index|__init__|mod)$/.test(segments.at(-1)!)
    ? segments.slice(0, -1)
    : segments;
}

/** The key under which files are listed by the last one or two segments of their module. */
export function moduleKey(segments: readonly string[]): number {
  return keyOf(`/${segments.join('/')}`, Field.path);
}
