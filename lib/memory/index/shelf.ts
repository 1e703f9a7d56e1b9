import { closeSync, existsSync, fstatSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { sizeOf } from '../../host/transcript-files.ts';
import { readAt } from '../../index/columns.ts';
import { lowerBound } from '../../index/record.ts';
import { ifPresent } from '../../repo/failure.ts';
import type { Repo } from '../../repo/root.ts';
import { parseJsonLine } from '../../repo/state.ts';
import type { Memory } from '../memories.ts';
import { filesOn, isMemory, type ShelfName } from '../store.ts';
import {
  bytesOf,
  indexName,
  PREAMBLE_WORDS,
  ROW_WORDS,
  SEAM_BYTES,
  seamOf,
  VERSIONS,
  WEIGHT_BITS,
} from './format.ts';
import type { Source } from './format.ts';

/** More than the longest record. A damaged row must not ask for gigabytes. */
const MAX_RECORD_BYTES = 4 * 1024 * 1024;

interface IndexFile {
  sources: Source[];
  rows: number;
  row(row: number): Uint32Array;
  postings(key: number, newest: number): Uint32Array;
}

const NO_POSTINGS = new Uint32Array();
const NO_INDEX: IndexFile = { sources: [], rows: 0, row: () => NO_POSTINGS, postings: () => NO_POSTINGS };

function indexIn(fd: number): IndexFile {
  const size = fstatSync(fd).size / 4;
  const words = (from: number, to: number): Uint32Array<ArrayBuffer> =>
    new Uint32Array(
      from < to && to <= size ? readAt(fd, from * 4, (to - from) * 4).buffer : new ArrayBuffer(0),
    );
  const preamble = words(0, PREAMBLE_WORDS);
  const [sourceWords = 0, rows = 0, keyCount = 0, postingCount = 0] = preamble.subarray(VERSIONS.length);
  const rowsAt = PREAMBLE_WORDS + sourceWords;
  const keysAt = rowsAt + rows * ROW_WORDS;
  const [endsAt, postingsAt] = [keysAt + keyCount, keysAt + 2 * keyCount];
  if (VERSIONS.some((version, at) => preamble[at] !== version) || postingsAt + postingCount !== size)
    return NO_INDEX;
  const sources = parseJsonLine(Buffer.from(words(PREAMBLE_WORDS, rowsAt).buffer).toString());
  if (!Array.isArray(sources) || !sources.every(Array.isArray)) return NO_INDEX;
  let keys: Uint32Array | undefined;
  return {
    sources: sources as Source[],
    rows,
    row: (row) => words(rowsAt + row * ROW_WORDS, rowsAt + (row + 1) * ROW_WORDS),
    postings(key, newest) {
      keys ??= words(keysAt, endsAt);
      const place = lowerBound(keys, key);
      if (keys[place] !== key) return NO_POSTINGS;
      const ends = words(endsAt + place - 1, endsAt + place + 1);
      const [start, end] = [place > 0 ? ends[0]! : 0, ends[1]!];
      return words(postingsAt + Math.max(start, end - newest), postingsAt + end);
    },
  };
}

/** The notes or the turns: those that the index lists, and those that were written since. */
export class Shelf {
  /** Of the files that are as the index knew them, apart from what was appended. */
  private readonly paths = new Map<number, string>();
  private readonly tails: { path: string; from: number; to: number }[];
  private recent: Memory[] | undefined;

  constructor(
    repo: Repo,
    readonly name: ShelfName,
    private readonly index: IndexFile,
    private readonly skipped: ReadonlySet<string>,
  ) {
    const places = new Map(index.sources.map(([file], place) => [file, place]));
    this.tails = filesOn(repo, name).map((file) => {
      const [path, place = -1] = [join(repo.stateDir, file), places.get(file)];
      const [to, [, covered = Infinity, seam] = []] = [sizeOf(path), index.sources[place]];
      const isIntact =
        to === covered ||
        (to > covered && seamOf(bytesOf(path, Math.max(0, covered - SEAM_BYTES), covered)) === seam);
      if (isIntact) this.paths.set(place, path);
      return { path, from: isIntact ? covered : 0, to };
    });
  }

  get rows(): number {
    return this.index.rows;
  }

  get unindexedBytes(): number {
    return this.tails.reduce((sum, { from, to }) => sum + to - from, 0);
  }

  /** True when the index lists a file that has expired or was rewritten. */
  get listsLostFiles(): boolean {
    return this.paths.size < this.index.sources.length;
  }

  /** Oldest first. */
  postings(key: number, newest = Infinity): Uint32Array {
    return this.index.postings(key, newest);
  }

  /** Empty for one that is gone. */
  memoryAt(row: number): Memory[] {
    const [source = -1, offset = 0, length = 0] = this.index.row(row);
    const path = this.paths.get(source);
    return path && length < MAX_RECORD_BYTES ? this.memoriesIn(path, offset, offset + length) : [];
  }

  /** From the last `maxBytes` of each file. The first call decides for all. */
  unindexed(maxBytes = Infinity): Memory[] {
    return (this.recent ??= this.tails.flatMap(({ path, from, to }) =>
      from < to ? this.memoriesIn(path, Math.max(from, to - maxBytes), to) : [],
    ));
  }

  /** All that may have the key. The caller tests which do. */
  candidates(key: number): Memory[] {
    const listed = [...this.postings(key)].flatMap((posting) => this.memoryAt(posting >>> WEIGHT_BITS));
    return [...listed, ...this.unindexed()];
  }

  private memoriesIn(path: string, from: number, to: number): Memory[] {
    const lines = bytesOf(path, from, to).toString().split('\n');
    const records = lines.map((line) => parseJsonLine(line.trim()));
    return records.filter(isMemory).filter(({ id }) => !this.skipped.has(id));
  }
}

/** The indexes stay open meanwhile, so a rebuild does not change what `use` sees. `skipped` holds ids. */
export function withShelves<T>(
  repo: Repo,
  names: readonly ShelfName[],
  use: (shelves: Shelf[]) => T,
  skipped: ReadonlySet<string> = new Set(),
): T {
  const open: number[] = [];
  try {
    const shelves = names.map((name) => {
      const path = join(repo.stateDir, indexName(name));
      const fd = existsSync(path) ? ifPresent(() => openSync(path, 'r')) : undefined;
      if (fd !== undefined) open.push(fd);
      return new Shelf(repo, name, fd === undefined ? NO_INDEX : indexIn(fd), skipped);
    });
    return use(shelves);
  } finally {
    for (const fd of open) closeSync(fd);
  }
}
