/**
 * Notes and turns each have an index, so that a look-up reads only the records it needs. It is a cache, and holds
 * hashes, never text. All is in 32-bit numbers:
 *
 *     preamble   the versions, and the sizes of the four parts below
 *     sources    JSON: how much of each file is covered
 *     rows       for each memory, oldest first: its source, offset and length
 *     keys       in order; then where the postings of each end
 *     postings   a row above the key's weight in it
 */
import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { INDEX_VERSION } from '../../index/format.ts';
import { ifPresent } from '../../repo/failure.ts';
import { hashText } from '../../repo/text.ts';
import { MEMORY_FOLDER, type ShelfName } from '../store.ts';

/** Raise the first with any change to this file or to keys.ts. The second follows the splitting of words. */
export const VERSIONS = [1, INDEX_VERSION];
export const PREAMBLE_WORDS = 6;
export const ROW_WORDS = 3;
export const WEIGHT_BITS = 8;
export const MAX_WEIGHT = 2 ** WEIGHT_BITS - 1;

/** A file's name in the state folder, the bytes of it that are covered, and a hash of the last of them. */
export type Source = [name: string, covered: number, seam: number];
export const SEAM_BYTES = 64;

export function seamOf(covered: Buffer): number {
  return hashText(covered.subarray(-SEAM_BYTES).toString('latin1'));
}

export function indexName(shelf: ShelfName): string {
  return join(MEMORY_FOLDER, `${shelf}.index`);
}

/** An index while it is being written. */
export function draftName(shelf: ShelfName): string {
  return `${indexName(shelf)}.draft`;
}

/** As much of a range as the file has. */
export function bytesOf(path: string, from: number, to: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, to - from));
  const fd = ifPresent(() => openSync(path, 'r'));
  if (fd === undefined) return bytes.subarray(0, 0);
  try {
    return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, from));
  } finally {
    closeSync(fd);
  }
}
