import type { Commit } from './history.ts';

export interface SourceFile {
  path: string;
  size: number;
  /** See `Tree.stat`. */
  stamp: number;
}

/** What an index is made from: a working tree, or a commit. */
export interface Source {
  /** Only those that may be shown. */
  files: SourceFile[];
  /** Empty where there is no history. */
  head: string;
  /** Undefined for a file that has gone since it was listed. */
  read(paths: readonly string[]): (Uint8Array | undefined)[];
  history(): Promise<Commit[]>;
  /** The paths that differ from `head`. */
  changed(): string[];
}
