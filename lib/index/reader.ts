import { closeSync, existsSync, fstatSync, openSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Repo } from '../repo/root.ts';
import { hashText } from '../repo/text.ts';
import { ColumnFile, readAt } from './columns.ts';
import { BUCKET_BITS, COUNT_BITS, decodeEntries, type Entry, type Summary } from './format.ts';
import { leastThat } from './lists.ts';
import { FileRecord, lowerBound } from './record.ts';
import { ROLES, type Role } from './roles.ts';

export interface IndexedFile extends Entry {
  id: number;
  role: Role;
}

/** Where a key's postings lie. */
export interface PostingRange {
  from: number;
  /** The number of files that have the key. */
  count: number;
}

export const INDEX_FOLDER = 'index';

export function indexPath(repo: Repo): string {
  return join(repo.stateDir, INDEX_FOLDER, `${repo.worktree}.index`);
}

export function packPath(folder: string, pack: string): string {
  return join(folder, `${pack}.pack`);
}

/**
 * The repository as of the last refresh. It may list files that have since been changed, deleted or denied, so
 * whatever is shown goes through `Tree` first (see current.ts).
 */
export class Index {
  readonly summary: Summary;
  private readonly files = new Map<number, IndexedFile>();

  constructor(
    readonly columns: ColumnFile,
    private readonly packs: ReadonlyMap<string, number>,
  ) {
    this.summary = columns.header.summary;
  }

  /** Ids run from 0 to below this. Some are of skipped files, which have no postings. */
  get idCount(): number {
    return this.columns.count('role');
  }

  file(id: number): IndexedFile {
    let file = this.files.get(id);
    if (!file)
      this.files.set(id, (file = this.identify(decodeEntries(this.columns.list('entry', id))[0]!, id)));
    return file;
  }

  /** Every file, skipped ones too, in the order of their paths. The cost grows with the repository. */
  allFiles(): IndexedFile[] {
    return decodeEntries(this.columns.all('entry')).map((entry, id) => this.identify(entry, id));
  }

  find(path: string): IndexedFile | undefined {
    const hashes = this.columns.all('pathHash');
    const hash = hashText(path);
    for (let id = hashes.indexOf(hash); id >= 0; id = hashes.indexOf(hash, id + 1)) {
      const file = this.file(id);
      if (file.path === path) return file.role === 'skipped' ? undefined : file;
    }
    return undefined;
  }

  /** Ids of the files at or under a path, skipped ones too. They are neighbours, since ids follow paths. */
  idsUnder(folder: string): number[] {
    const firstFrom = (path: string): number =>
      leastThat((id) => id === this.idCount || this.file(id).path >= path, this.idCount)!;
    const file = this.find(folder);
    // The character after the slash is the zero.
    const [from, to] = folder ? [firstFrom(`${folder}/`), firstFrom(`${folder}0`)] : [0, this.idCount];
    return file ? [file.id] : Array.from({ length: to - from }, (_, at) => from + at);
  }

  record(file: Entry): FileRecord {
    if (!(file.offset + file.bytes <= this.columns.header.packs[file.pack]!.bytes))
      throw new Error('the index is damaged');
    return new FileRecord(readAt(this.packs.get(file.pack)!, file.offset, file.bytes));
  }

  /** The ranges of `count` keys in a row, such as the fields of one term. Undefined for a key that no file has. */
  ranges(key: number, count = 1): (PostingRange | undefined)[] {
    const bucketEnds = this.columns.all('bucketEnds');
    const bucket = key >>> (32 - BUCKET_BITS);
    const first = bucket > 0 ? bucketEnds[bucket - 1]! : 0;
    const keys = this.columns.slice('key', first, bucketEnds[bucket]!);
    const start = lowerBound(keys, key);
    const end = lowerBound(keys, key + count, start);
    const ranges: (PostingRange | undefined)[] = [];
    if (start === end) return ranges;

    const before = first + start > 0 ? 1 : 0;
    const ends = this.columns.slice('postingEnds', first + start - before, first + end);
    for (let at = 0, from = before ? ends[0]! : 0; at < end - start; at++) {
      ranges[keys[start + at]! - key] = { from, count: ends[at + before]! - from };
      from = ends[at + before]!;
    }
    return ranges;
  }

  postings({ from, count }: PostingRange): Uint32Array {
    return this.columns.slice('posting', from, from + count);
  }

  /** Ids of the files that have a key, ascending; none if there are more than `most`. */
  filesWith(key: number, most = Infinity): number[] {
    const [range] = this.ranges(key);
    return range && range.count <= most
      ? Array.from(this.postings(range), (posting) => posting >>> COUNT_BITS)
      : [];
  }

  /** Ids of the files that a file imports, or uses from its own package. */
  imports(id: number): Uint32Array {
    return this.columns.list('import', id);
  }

  importers(id: number): Uint32Array {
    return this.columns.list('importer', id);
  }

  /** PageRank over the imports, scaled so that the average file has 1. */
  centrality(id: number): number {
    return this.columns.all('centrality')[id]!;
  }

  get commitCount(): number {
    return this.columns.count('commitTime');
  }

  /** The recent commits that changed a file, newest first. Commit 0 is the newest of all. */
  commitsOf(id: number): Uint16Array {
    return this.columns.list('change', id);
  }

  filesOf(commit: number): Uint32Array {
    return this.columns.list('commitFile', commit);
  }

  /** `time` is in seconds since 1970. */
  commit(commit: number): { subject: string; time: number } {
    const subject = Buffer.from(this.columns.list('subject', commit)).toString();
    return { subject, time: this.columns.all('commitTime')[commit]! };
  }

  /** The commits whose subject has a term, newest first. The term's name field gives those whose body has it. */
  commitsWith(term: number): Uint16Array | undefined {
    const keys = this.columns.all('subjectKey');
    const at = lowerBound(keys, term);
    return keys[at] === term ? this.columns.list('subjectPosting', at) : undefined;
  }

  close(): void {
    for (const descriptor of [this.columns.descriptor, ...this.packs.values()]) closeSync(descriptor);
  }

  private identify(entry: Entry, id: number): IndexedFile {
    return Object.assign(entry, { id, role: ROLES[this.columns.all('role')[id]!]! });
  }
}

function tryOpen(path: string): Index | undefined {
  const opened: number[] = [];
  const open = (file: string): number => opened[opened.push(openSync(file, 'r')) - 1]!;
  try {
    const columns = new ColumnFile(open(path));
    const packs = new Map<string, number>();
    for (const [name, { bytes }] of Object.entries(columns.header.packs)) {
      const descriptor = /^\w+$/.test(name) ? open(packPath(dirname(path), name)) : -1;
      if (fstatSync(descriptor).size !== bytes) throw new Error('a pack is cut short');
      packs.set(name, descriptor);
    }
    return new Index(columns, packs);
  } catch {
    for (const descriptor of opened) closeSync(descriptor);
    return undefined;
  }
}

/** Undefined when the index is missing, damaged or of another version: it is a cache, and a refresh rebuilds it. */
export function openIndexFile(path: string): Index | undefined {
  // A refresh may remove a pack between our opening the index and the pack. The next index is in place by then.
  return existsSync(path) ? (tryOpen(path) ?? tryOpen(path)) : undefined;
}

export function openIndex(repo: Repo): Index | undefined {
  return openIndexFile(indexPath(repo));
}
