import { withoutSecrets } from '../../index/analyse.ts';
import { isSkippedText } from '../../index/skipping.ts';
import { decodeText } from '../../repo/text.ts';
import { parseStructure } from '../../syntax/parse.ts';
import type { Structure } from '../../syntax/structure.ts';

export interface Share {
  files: { path: string; bytes: Uint8Array }[];
  /** The place of the next file that no thread has taken, in memory that all of them share. */
  next: Int32Array;
}

export type Parsed = [path: string, structure: Structure];

/** Takes files until none is left. */
export async function parseFiles({ files, next }: Share): Promise<Parsed[]> {
  const parsed: Parsed[] = [];
  for (let file; (file = files[Atomics.add(next, 0, 1)]);) {
    const text = decodeText(file.bytes);
    const structure = isSkippedText(file.path, text) ? undefined : await parseStructure(file.path, text);
    if (structure) parsed.push([file.path, withoutSecrets(structure)]);
  }
  return parsed;
}
