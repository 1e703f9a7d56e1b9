import { redact } from '../repo/secrets.ts';
import type { Structure } from '../syntax/structure.ts';
import { lineKindsOf } from './line-kinds.ts';
import { PlaceCollector } from './places.ts';
import { encodeRecord, LAST_PLACE } from './record.ts';
import { definitionKey, Field, moduleKey, moduleSegments } from './words.ts';

let collector: PlaceCollector | undefined;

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
  const places = (collector ??= new PlaceCollector());
  places.addText(text);
  structure?.symbols.slice(0, LAST_PLACE).forEach(({ name, kind }, at) => {
    places.addWords(name, Field.name, at);
    if (kind !== 'heading') places.addKey(definitionKey(name), at);
  });

  // The places of a path are 0 and 1 for the file's own name, which so counts twice, and 2 for its folders.
  const segments = moduleSegments(path);
  const named = path
    .replace(/(?<=[^/])\.\w+$/, '')
    .replaceAll('-', '_')
    .split('/')
    .slice(0, segments.length);
  for (const place of [0, 1]) places.addWords(named.at(-1)!, Field.path, place);
  places.addWords(named.slice(0, -1).join(' '), Field.path, 2);
  places.addKey(moduleKey(segments.slice(-1)), 0);
  places.addKey(moduleKey(segments.slice(-2)), 0);

  return encodeRecord(places.take(), lineKindsOf(text), structure && withoutSecrets(structure));
}
