import { closeSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { endsOf, joined } from '../../index/lists.ts';
import { ifPresent } from '../../repo/failure.ts';
import type { Repo } from '../../repo/root.ts';
import { parseJsonLine, PRIVATE_FILE, stateFile } from '../../repo/state.ts';
import type { Memory } from '../memories.ts';
import { filesOn, isMemory, kept, type ShelfName } from '../store.ts';
import { draftName, indexName, seamOf, VERSIONS, WEIGHT_BITS, type Source } from './format.ts';
import { keysOf } from './keys.ts';

function indexOf(repo: Repo, shelf: ShelfName): Uint32Array {
  const places = new Map<Memory, number[]>();
  const sources = filesOn(repo, shelf).map((name, source): Source => {
    const bytes = ifPresent(() => readFileSync(join(repo.stateDir, name))) ?? Buffer.alloc(0);
    let start = 0;
    for (let end; (end = bytes.indexOf('\n', start)) >= 0; start = end + 1) {
      const record = parseJsonLine(bytes.toString('utf8', start, end).trim());
      if (isMemory(record)) places.set(record, [source, start, end - start]);
    }
    return [name, start, seamOf(bytes.subarray(0, start))];
  });

  const memories = kept(repo, [...places.keys()]);
  const byKey = new Map<number, number[]>();
  memories.forEach((memory, row) => {
    keysOf(memory).forEach((weight, key) =>
      (byKey.get(key) ?? byKey.set(key, []).get(key)!).push((row << WEIGHT_BITS) | weight),
    );
  });
  const keys = Uint32Array.from(byKey.keys()).sort();
  const postings = Array.from(keys, (key) => byKey.get(key)!);
  const ends = endsOf(postings);

  const json = JSON.stringify(sources);
  const header = new Uint32Array(Math.ceil(Buffer.byteLength(json) / 4));
  Buffer.from(header.buffer).fill(' ').write(json);
  const preamble = [...VERSIONS, header.length, memories.length, keys.length, ends.at(-1) ?? 0];
  const rows = memories.flatMap((memory) => places.get(memory)!);
  return joined(Uint32Array, [preamble, header, rows, keys, ends, ...postings]);
}

/**
 * The draft is made before any memory is read. `dropIndex` deletes it, so what was forgotten meanwhile never gets
 * a name on the disk. Of two rebuilds at once, the later takes the draft over.
 */
export function rebuildIndex(repo: Repo, shelf: ShelfName): void {
  if (filesOn(repo, shelf).length === 0) return dropIndex(repo, shelf);
  const draft = stateFile(repo, draftName(shelf));
  rmSync(draft, { force: true });
  let fd: number;
  try {
    fd = openSync(draft, 'wx', PRIVATE_FILE);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return;
    throw error;
  }
  try {
    writeFileSync(fd, indexOf(repo, shelf));
  } finally {
    closeSync(fd);
  }
  ifPresent(() => renameSync(draft, join(repo.stateDir, indexName(shelf))));
}

/** The draft goes first, or it could become the index in between. */
export function dropIndex(repo: Repo, shelf: ShelfName): void {
  for (const name of [draftName(shelf), indexName(shelf)]) rmSync(join(repo.stateDir, name), { force: true });
}
