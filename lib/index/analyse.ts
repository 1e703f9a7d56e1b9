import { redact } from '../repo/secrets.ts';
import type { Structure } from '../syntax/structure.ts';
import { lineKindsOf } from './line-kinds.ts';
import { encodeRecord, LAST_PLACE } from './record.ts';
import { definitionKey, Field, moduleKey, moduleSegments, termsOf, termsOfWord, wordsOf } from './words.ts';

/** Splitting and stemming a word costs far more than looking it up, and code repeats its words. */
const known = new Map<string, number[]>();
const MAX_KNOWN_WORDS = 300_000;

function termsOfKnown(word: string): number[] {
  let terms = known.get(word);
  if (!terms) {
    if (known.size >= MAX_KNOWN_WORDS) known.clear();
    terms = termsOfWord(word).map((term) => term | 0);
    // A slice would keep its whole file alive.
    known.set(word.length > 12 ? Buffer.from(word).toString() : word, terms);
  }
  return terms;
}

/** As `termsOf`, for a caller that reads a great deal of text. */
export function termsOfMuch(text: string): number[] {
  return wordsOf(text)
    .flatMap(termsOfKnown)
    .map((term) => term >>> 0);
}

export function withoutSecrets(structure: Structure): Structure {
  const texts = structure.symbols.flatMap(({ name, signature, doc = '' }) => [name, signature, doc]);
  const all = [...texts, ...structure.imports.map(({ from }) => from)].join('\n');
  if (redact(all) === all) return structure;
  return {
    ...structure,
    imports: structure.imports.map((imported) => ({ ...imported, from: redact(imported.from) })),
    symbols: structure.symbols.map((symbol) => ({
      ...symbol,
      name: redact(symbol.name),
      signature: redact(symbol.signature),
      doc: symbol.doc && redact(symbol.doc),
    })),
  };
}

/** The record of a file: where each word stands in its text, its symbols' names and its path. */
export function analyse(path: string, text: string, structure?: Structure): Uint8Array {
  const places = new Map<number, number[]>();
  function add(key: number, place: number): void {
    const list = places.get(key);
    if (!list) places.set(key, [place]);
    else if (list[list.length - 1] !== place) list.push(place);
  }
  function addWords(words: string, field: number, place: number): void {
    for (const word of wordsOf(words)) for (const term of termsOfKnown(word)) add(term | field, place);
  }

  const lines = text.split('\n');
  if (lines.length > 1 && lines.at(-1) === '') lines.pop();
  lines.forEach((line, at) => addWords(line, Field.text, Math.min(at + 1, LAST_PLACE)));

  structure?.symbols.slice(0, LAST_PLACE).forEach(({ name, kind }, at) => {
    addWords(name, Field.name, at);
    if (kind !== 'heading') add(definitionKey(name) | 0, at);
  });

  // The places of a path are 0 and 1 for the file's own name, which so counts twice, and 2 for its folders.
  const segments = moduleSegments(path);
  const named = path
    .replace(/(?<=[^/])\.\w+$/, '')
    .split('/')
    .slice(0, segments.length);
  for (const term of termsOf(named.pop()!.replaceAll('-', '_')))
    for (const place of [0, 1]) add(term | Field.path, place);
  addWords(named.join(' ').replaceAll('-', '_'), Field.path, 2);
  add(moduleKey(segments.slice(-1)) | 0, 0);
  add(moduleKey(segments.slice(-2)) | 0, 0);

  return encodeRecord(places, lineKindsOf(lines), structure && withoutSecrets(structure));
}
