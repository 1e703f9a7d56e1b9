import { readFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { termsOf } from '../index/words.ts';
import { ifPresent } from '../repo/failure.ts';
import type { Repo } from '../repo/root.ts';
import { appendJsonLines, parseJsonLine, PRIVATE_FILE, stateFile } from '../repo/state.ts';
import { wordsOfNote, type Note } from './memories.ts';
import { bucketOf, NOTE_INDEX_FILE, NOTE_INDEX_VERSION } from './note-index.ts';
import { isNote, NOTES_FILE } from './store.ts';

/** A term that more notes share tells little, and only the newest are listed for it. */
const MAX_NOTES_PER_TERM = 48;
const TERMS_PER_BUCKET = 16;

/** The records of a JSON Lines file, with their places in bytes. */
export function* recordsIn(bytes: Buffer): Generator<{ record: unknown; start: number; end: number }> {
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.indexOf('\n', start);
    if (end < 0) end = bytes.length;
    yield { record: parseJsonLine(bytes.toString('utf8', start, end).trim()), start, end };
  }
}

export function indexNotes(repo: Repo): void {
  const bytes = ifPresent(() => readFileSync(stateFile(repo, NOTES_FILE))) ?? Buffer.alloc(0);
  const notes = [...recordsIn(bytes)].flatMap(({ record, start }) =>
    isNote(record) ? { note: record, start } : [],
  );
  const superseded = new Set(notes.map(({ note }) => note.supersedes));
  const offsets = new Map<number, number[]>();
  for (const { note, start } of notes.reverse()) {
    for (const term of superseded.has(note.id) ? [] : new Set(termsOf(wordsOfNote(note)))) {
      const list = offsets.get(term) ?? offsets.set(term, []).get(term)!;
      if (list.length < MAX_NOTES_PER_TERM) list.push(start);
    }
  }
  const buckets = Array.from({ length: 1 + Math.floor(offsets.size / TERMS_PER_BUCKET) }, (): number[] => []);
  for (const [term, list] of offsets)
    buckets[bucketOf(term, buckets.length)]!.push(term, list.length, ...list);
  let end = 0;
  const header = [NOTE_INDEX_VERSION, bytes.lastIndexOf('\n') + 1, buckets.length];
  const words = Uint32Array.from([header, buckets.map(({ length }) => (end += length)), ...buckets].flat());
  writeFileAtomic.sync(stateFile(repo, NOTE_INDEX_FILE), Buffer.from(words.buffer), { mode: PRIVATE_FILE });
}

export function saveNotes(repo: Repo, notes: readonly Note[]): void {
  if (notes.length === 0) return;
  appendJsonLines(stateFile(repo, NOTES_FILE), notes);
  indexNotes(repo);
}
