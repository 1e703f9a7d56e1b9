import type { Situation } from '../host/intervention.ts';
import { termsOf } from '../index/words.ts';
import { WEIGHT_BITS } from './index/format.ts';
import { withShelves, type Shelf } from './index/shelf.ts';
import { distinct, wordsOfNote, type Memory, type Note } from './memories.ts';
import { successorOf } from './select.ts';

const MAX_PROMPT_CHARS = 2000;
const MAX_PROMPT_TERMS = 64;
/** A term that more notes share tells little, and only the newest are taken for it. */
const MAX_NOTES_PER_TERM = 48;
const MAX_CANDIDATES = 6;
/** More are unindexed only until a rebuild ends. */
const MAX_UNINDEXED_BYTES = 64 * 1024;
/** Words of any request, which say nothing of its subject. */
const FILLER =
  'add all also any change code file fix get just make need new now only please run see test use want work';
/** Set with evals/recall.ts. */
const STRONG = { cosine: 0.3, shareOfNote: 0.6 };

/** Current notes that share two or more of the terms, and those that the index lacks. */
function candidatesOn(shelf: Shelf, terms: readonly number[]): Memory[] {
  const unindexed = shelf.unindexed(MAX_UNINDEXED_BYTES);
  const [once, scores] = [new Map<number, number>(), new Map<number, number>()];
  for (const term of terms) {
    const postings = shelf.postings(term, MAX_NOTES_PER_TERM);
    const weight = 1 / Math.log2(2 + postings.length);
    for (let at = 0; at < postings.length; at++) {
      const row = postings[at]! >>> WEIGHT_BITS;
      const before = once.get(row);
      once.set(row, (before ?? 0) + weight);
      if (before) scores.set(row, before + weight);
    }
  }
  const listed: Memory[] = [];
  for (const [row] of [...scores].sort((a, b) => b[1] - a[1] || b[0] - a[0])) {
    listed.push(...shelf.memoryAt(row).filter((note) => !successorOf(note, [shelf])));
    if (listed.length >= MAX_CANDIDATES) break;
  }
  return distinct([...listed, ...unindexed.filter((note) => !successorOf(note, [shelf]))]);
}

/** How far a prompt and a note are about the same thing. Zero unless the match is strong. */
function strengthOf(promptTerms: readonly number[], note: Note, filler: ReadonlySet<number>): number {
  const noteTerms = new Set(termsOf(wordsOfNote(note)).filter((term) => !filler.has(term)));
  const shared = promptTerms.filter((term) => noteTerms.has(term)).length;
  const cosine = shared / Math.sqrt(noteTerms.size * promptTerms.length);
  const isStrong =
    (shared >= 2 && cosine >= STRONG.cosine) ||
    (shared >= 3 && shared / noteTerms.size >= STRONG.shareOfNote);
  return isStrong ? cosine : 0;
}

/** The notes that a prompt matches strongly, best first. */
export function matchingNotes(prompt: string, { repo, now }: Pick<Situation, 'repo' | 'now'>): Note[] {
  const filler = new Set(termsOf(FILLER));
  const terms = [...new Set(termsOf(prompt.slice(0, MAX_PROMPT_CHARS)))].filter((term) => !filler.has(term));
  return withShelves(repo, ['notes'], ([notes]) => candidatesOn(notes!, terms.slice(0, MAX_PROMPT_TERMS)))
    .filter((memory) => memory.kind !== 'turn')
    .map((note) => ({ note, strength: note.at <= now ? strengthOf(terms, note, filler) : 0 }))
    .filter(({ strength }) => strength > 0)
    .sort((a, b) => b.strength - a.strength || b.note.at - a.note.at)
    .map(({ note }) => note);
}
