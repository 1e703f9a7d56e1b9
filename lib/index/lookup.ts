import type { Index } from './reader.ts';
import { definitionKey, termsOfWord } from './words.ts';

/** Ids of the files that define a symbol of this name, whatever its case and underscores. */
export function filesDefining(index: Index, name: string): number[] {
  return index.filesWith(definitionKey(name));
}

/** Ids of the files whose text may hold a name. Undefined for a name too common to be indexed, such as `is`. */
export function filesMentioning(index: Index, name: string): number[] | undefined {
  const whole = termsOfWord(name).at(-1);
  return whole === undefined ? undefined : index.filesWith(whole);
}

/** For each other file, the number of a file's newest commits that changed it too. */
export function changedTogether(index: Index, id: number, newest = Infinity): Map<number, number> {
  const counts = new Map<number, number>();
  for (const commit of index.commitsOf(id).subarray(0, newest)) {
    for (const other of index.filesOf(commit))
      if (other !== id) counts.set(other, (counts.get(other) ?? 0) + 1);
  }
  return counts;
}
