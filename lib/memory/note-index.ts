/**
 * Lets the prompt hook find notes without reading them all. It is a cache, of 32-bit numbers:
 *
 *     version, bytes of notes.jsonl covered, bucket count
 *     where each bucket ends
 *     for each term: the term, the count of notes that have it, and their offsets
 */
import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Repo } from '../repo/root.ts';
import { parseJsonLine } from '../repo/state.ts';
import type { Note } from './memories.ts';
import { isNote, NOTES_FILE } from './store.ts';

export const NOTE_INDEX_FILE = 'memory/notes.index';
export const NOTE_INDEX_VERSION = 1;
const HEADER_WORDS = 3;
const MAX_CANDIDATES = 6;
const MAX_LINE_BYTES = 32 * 1024;
/** Of notes that a killed writer left unindexed. */
const MAX_TAIL_BYTES = 64 * 1024;

export function bucketOf(term: number, buckets: number): number {
  return (term >>> 2) % buckets;
}

function withFile<T>(
  path: string,
  use: (read: (at: number, length: number) => Buffer, size: number) => T,
): T | undefined {
  if (!existsSync(path)) return undefined;
  const fd = openSync(path, 'r');
  try {
    const { size } = fstatSync(fd);
    return use((at, length) => {
      const bytes = Buffer.from(new ArrayBuffer(Math.max(0, Math.min(length, size - at))));
      if (bytes.length > 0) readSync(fd, bytes, 0, bytes.length, at);
      return bytes;
    }, size);
  } finally {
    closeSync(fd);
  }
}

function lookUp(repo: Repo, terms: readonly number[]): { covered: number; offsets: number[] } | undefined {
  return withFile(join(repo.stateDir, NOTE_INDEX_FILE), (read) => {
    const words = (at: number, count: number): Uint32Array => {
      const { buffer, length } = read(at * 4, count * 4);
      return new Uint32Array(buffer, 0, length >>> 2);
    };
    const [version, covered = 0, buckets = 0] = words(0, HEADER_WORDS);
    if (version !== NOTE_INDEX_VERSION) return undefined;
    const ends = words(HEADER_WORDS, buckets);
    const lists = terms.map((term) => {
      const bucket = bucketOf(term, buckets);
      const start = ends[bucket - 1] ?? 0;
      const runs = words(HEADER_WORDS + buckets + start, (ends[bucket] ?? 0) - start);
      let at = 0;
      while (at < runs.length && runs[at] !== term) at += 2 + runs[at + 1]!;
      return runs.subarray(at + 2, at + 2 + (runs[at + 1] ?? 0));
    });
    const [once, scores] = [new Map<number, number>(), new Map<number, number>()];
    for (const list of lists) {
      const weight = 1 / Math.log2(2 + list.length);
      for (let at = 0; at < list.length; at++) {
        const before = once.get(list[at]!);
        once.set(list[at]!, (before ?? 0) + weight);
        if (before) scores.set(list[at]!, before + weight);
      }
    }
    const best = [...scores].sort((a, b) => b[1] - a[1] || b[0] - a[0]).slice(0, MAX_CANDIDATES);
    return { covered, offsets: best.map(([offset]) => offset) };
  });
}

/** Current notes that share two or more of the terms, and any that the index does not cover. */
export function candidateNotes(repo: Repo, terms: readonly number[]): Note[] {
  const { covered = 0, offsets = [] } = lookUp(repo, terms) ?? {};
  const lines = withFile(join(repo.stateDir, NOTES_FILE), (read, size) => [
    ...offsets.map((offset) => {
      const bytes = read(offset, MAX_LINE_BYTES);
      return bytes.toString('utf8', 0, bytes.indexOf('\n'));
    }),
    ...read(Math.max(covered, size - MAX_TAIL_BYTES), MAX_TAIL_BYTES)
      .toString()
      .split('\n'),
  ]);
  const notes = (lines ?? []).map(parseJsonLine).filter(isNote);
  return notes.filter(({ id }) => !notes.some(({ supersedes }) => supersedes === id));
}
