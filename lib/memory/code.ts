import type { Situation } from '../host/intervention.ts';
import { currentStructure } from '../index/current.ts';
import { hashText, splitLines } from '../repo/text.ts';
import type { Note } from './memories.ts';

type Sources = Pick<Situation, 'tree' | 'index'>;

/** A hash of a file, or of a symbol in it, that ignores line ends. Undefined when there is no such code. */
export async function codeHash(sources: Sources, path: string, symbol?: string): Promise<number | undefined> {
  const text = sources.tree.read(path);
  if (text === undefined) return undefined;
  const lines = splitLines(text);
  if (!symbol) return hashText(lines.join('\n'));
  const symbols = (await currentStructure(sources, path))?.symbols ?? [];
  const found = symbols.filter(({ name, owner, parent }) =>
    [name, `${owner ?? symbols[parent ?? -1]?.name}.${name}`].includes(symbol),
  );
  return found.length > 0
    ? hashText(found.flatMap(({ start, end }) => lines.slice(start - 1, end)).join('\n'))
    : undefined;
}

export async function hasCodeChanged({ code }: Note, sources: Sources): Promise<boolean> {
  return code !== undefined && (await codeHash(sources, code.path, code.symbol)) !== code.hash;
}
