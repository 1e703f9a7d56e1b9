import type { Role } from './roles.ts';

/** Raise it with any change to this file, to records, or to what the parser or the tokeniser extract. */
export const INDEX_VERSION = 3;
export const MAGIC = 0x4c4d4b53;
/** Magic, version, length of the JSON header, and a CRC-32 of all that follows. */
export const PREAMBLE_BYTES = 16;

/**
 * The index file is a header and these flat arrays, which a reader fetches by position. `xEnds` cuts `x` into one
 * list for each file, key or commit.
 */
export const COLUMNS = {
  entryEnds: Uint32Array,
  /** One JSON `Entry` for each file, in the order of their paths. A file's id is its position. */
  entry: Uint8Array,
  pathHash: Uint32Array,
  role: Uint8Array,
  /** 1 for an indexed file in a language that has a grammar. */
  isCode: Uint8Array,
  /** The number of places in each file's record. */
  length: Uint32Array,
  centrality: Float32Array,
  /** Where the keys of each value of the top BUCKET_BITS end. */
  bucketEnds: Uint32Array,
  key: Uint32Array,
  postingEnds: Uint32Array,
  posting: Uint32Array,
  importEnds: Uint32Array,
  import: Uint32Array,
  importerEnds: Uint32Array,
  importer: Uint32Array,
  /** For each file, the commits that changed it. Commit 0 is the newest. */
  changeEnds: Uint32Array,
  change: Uint16Array,
  commitFileEnds: Uint32Array,
  commitFile: Uint32Array,
  commitTime: Uint32Array,
  subjectEnds: Uint32Array,
  subject: Uint8Array,
  subjectKey: Uint32Array,
  subjectPostingEnds: Uint32Array,
  subjectPosting: Uint16Array,
};

export type ColumnName = keyof typeof COLUMNS;
export type Column<Name extends ColumnName> = (typeof COLUMNS)[Name]['prototype'];
export type Columns = { [Name in ColumnName]: Column<Name> };
export type ListName = { [Name in ColumnName]: `${Name}Ends` extends ColumnName ? Name : never }[ColumnName];

export const BUCKET_BITS = 12;
/** A posting is a file's id above the number of places at which the key occurs in it. */
export const COUNT_BITS = 14;
export const MAX_COUNT = 2 ** COUNT_BITS - 1;

/** Records lie in pack files, which are written once and shared by the indexes of all worktrees. */
export interface Pack {
  bytes: number;
  checksum: number;
}

export interface Entry {
  path: string;
  /** See `Tree.stat`. */
  stamp: number;
  /** A hash of the content. */
  digest: string;
  /** False while a file with a grammar is indexed by its words alone. */
  parsed: boolean;
  pack: string;
  offset: number;
  /** 0 for a file that was read and found binary, generated or minified. */
  bytes: number;
  keyCount: number;
  length: number;
}

type StoredEntry = [string, number, string, number, string, number, number, number, number];

/** With a closing comma, so that any run of entries parses as a JSON array. */
export function encodeEntry(entry: Entry): string {
  const { path, stamp, digest, parsed, pack, offset, bytes, keyCount, length } = entry;
  return `${JSON.stringify([path, stamp, digest, Number(parsed), pack, offset, bytes, keyCount, length] satisfies StoredEntry)},`;
}

export function decodeEntries(bytes: Uint8Array): Entry[] {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
  return (JSON.parse(`[${text.slice(0, -1)}]`) as StoredEntry[]).map((stored) => ({
    path: stored[0],
    stamp: stored[1],
    digest: stored[2],
    parsed: stored[3] === 1,
    pack: stored[4],
    offset: stored[5],
    bytes: stored[6],
    keyCount: stored[7],
    length: stored[8],
  }));
}

export interface Summary {
  /** Indexed files, by role. */
  roles: Partial<Record<Role, number>>;
  files: number;
  /** Files whose symbols are still to come. */
  unparsed: number;
  averageLength: number;
  /** The commit that history was read from. */
  head: string;
  /** Ids of the files that differ from that commit. */
  changed: number[];
}

export interface Header {
  summary: Summary;
  packs: Record<string, Pack>;
  /** For each column, its offset after the header and its number of elements. */
  columns: Record<ColumnName, [offset: number, count: number]>;
  bodyBytes: number;
}
