import { dirname } from 'node:path';
import type { Entry } from './format.ts';
import { gatherEntries, type Gathering } from './gather.ts';
import { link } from './link.ts';
import { Packs } from './packs.ts';
import { openIndexFile, type Index } from './reader.ts';
import { roleOf } from './roles.ts';
import { checkTotalBytes, isSkippedUnread } from './skipping.ts';
import type { Source, SourceFile } from './source.ts';
import { writeIndex } from './writer.ts';

export interface Update extends Pick<Gathering, 'source' | 'pool' | 'isOutOfTime'> {
  /** The index file to write. Its packs go beside it. */
  path: string;
  /** Index files in the same folder to take records from. The first is the one most like the result. */
  earlier: readonly string[];
  /** Publish an index of the source files' words alone first, where parsing would take a while. */
  wordsFirst?: boolean;
  onProgress?: (stage: 'words' | 'symbols', done: number, total: number) => void;
}

/** About two seconds of parsing. */
const WORDS_FIRST_BYTES = 8 * 1024 * 1024;

const sizeOf = (files: readonly SourceFile[]): number => files.reduce((sum, { size }) => sum + size, 0);

const isMostWanted = ({ path }: SourceFile): boolean => roleOf(path) === 'source';

function entriesByPath(indexes: readonly (readonly Entry[])[]): Map<string, Entry[]> {
  const known = new Map<string, Entry[]>();
  for (const entry of indexes.flat()) known.set(entry.path, [...(known.get(entry.path) ?? []), entry]);
  return known;
}

function isCurrent(index: Index | undefined, source: Source, unchanged: number, stale: number): boolean {
  return index?.summary.head === source.head && stale === 0 && unchanged === index.idCount;
}

/** One pass over the files. True when it left some unparsed so as to publish early. */
async function pass(update: Update, indexes: readonly Index[], isOwn: boolean): Promise<boolean> {
  const { source, path, onProgress } = update;
  const [index] = indexes;
  const files = new Map(index?.allFiles().map((file) => [file.path, file]));

  const wanted = source.files.filter((file) => !isSkippedUnread(file.path, file.size));
  checkTotalBytes(sizeOf(wanted));
  const unchanged: Entry[] = [];
  const stale: SourceFile[] = [];
  for (const file of wanted) {
    const old = files.get(file.path);
    if (old?.stamp === file.stamp && old.parsed) unchanged.push(old);
    else stale.push(file);
  }
  if (isOwn && isCurrent(index, source, unchanged.length, stale.length)) return false;

  const wordsOnly =
    Boolean(update.wordsFirst) && sizeOf(stale.filter((file) => !files.has(file.path))) > WORDS_FIRST_BYTES;
  const packs = new Packs(
    dirname(path),
    indexes.map(({ columns }) => columns.header.packs),
  );
  try {
    const gathered = await gatherEntries(wordsOnly ? stale.filter(isMostWanted) : stale, {
      ...update,
      packs,
      known: entriesByPath([
        stale.flatMap((file) => files.get(file.path) ?? []),
        ...indexes.slice(1).map((other) => other.allFiles()),
      ]),
      parse: !wordsOnly,
      onProgress: (done, total) => onProgress?.(wordsOnly ? 'words' : 'symbols', done, total),
    });
    // The threads' memory is needed for linking.
    if (!wordsOnly && sizeOf(stale) > WORDS_FIRST_BYTES) await update.pool.close();
    const entries = packs.tidy([...unchanged, ...gathered].sort((a, b) => (a.path < b.path ? -1 : 1)));
    const { columns, summary } = await link(entries, source, packs, index && { index, files });
    writeIndex(path, columns, { summary, packs: packs.usedBy(entries) });
    return wordsOnly;
  } finally {
    packs.close();
  }
}

/** Brings an index file up to date with its source, reading only the files that changed. */
export async function updateIndex(update: Update): Promise<void> {
  const opened = update.earlier.map(openIndexFile);
  const indexes = opened.filter((index) => index !== undefined);
  const isOwn = update.earlier[0] === update.path && opened[0] !== undefined;
  const hasMore = await pass(update, indexes, isOwn).finally(() => indexes.forEach((index) => index.close()));
  if (hasMore) await updateIndex({ ...update, earlier: [update.path], wordsFirst: false });
}
