import { rarityOf } from '../rank/terms.ts';
import { MAX_WEIGHT, WEIGHT_BITS } from './index/format.ts';
import { keysOf } from './index/keys.ts';
import type { Shelf } from './index/shelf.ts';
import type { Memory } from './memories.ts';
import { formsIn, type Forms } from './query.ts';
import { successorOf } from './select.ts';

/** Someone chose to write a note down, while a captured answer may be wrong. Set with evals/recall.ts. */
const NOTE_BOOST = 2;
const SUPERSEDED_BOOST = 0.8;

/** Memories that are numbered from 0: those of an index, or the few that it lacks. */
interface Part extends Pick<Shelf, 'rows' | 'memoryAt'> {
  postings(key: number): ArrayLike<number>;
}

function unindexedPart(shelf: Shelf): Part {
  const memories = shelf.unindexed();
  const weights = memories.map(keysOf);
  const held = new Set<number>();
  for (const each of weights) each.forEach((_, key) => held.add(key));
  return {
    rows: memories.length,
    memoryAt: (row) => [memories[row]!],
    postings: (key) =>
      held.has(key)
        ? weights.flatMap((each, row) => (each.has(key) ? (row << WEIGHT_BITS) | each.get(key)! : []))
        : [],
  };
}

/** Each word counts once, through its best form. */
function scoresIn(parts: readonly Part[], words: readonly Forms[]): Float32Array[] {
  const total = parts.reduce((sum, { rows }) => sum + rows, 0);
  const scores = parts.map(({ rows }) => new Float32Array(rows));
  for (const forms of words) {
    const best = parts.map(({ rows }) => new Float32Array(rows));
    for (const [key, worth] of forms) {
      const lists = parts.map((part) => part.postings(key));
      const holders = lists.reduce((sum, { length }) => sum + length, 0);
      // The root of BM25's rarity: in a paraphrase, a rare word is often just another word for the thing.
      const rarity = Math.sqrt(rarityOf(holders, total));
      lists.forEach((list, part) => raise(scores[part]!, best[part]!, list, worth * rarity));
    }
  }
  return scores;
}

function raise(scores: Float32Array, best: Float32Array, postings: ArrayLike<number>, worth: number): void {
  for (let at = 0; at < postings.length; at++) {
    const row = postings[at]! >>> WEIGHT_BITS;
    const gain = worth * (postings[at]! & MAX_WEIGHT) - best[row]!;
    if (gain > 0) {
      best[row]! += gain;
      scores[row]! += gain;
    }
  }
}

/** The best first, and of equals the newest. */
function* leaders(scores: Float32Array): Generator<number> {
  const sorted = scores.toSorted();
  for (let place = sorted.length - 1, row = -1; place >= 0 && sorted[place]! > 0; place--) {
    row = scores.lastIndexOf(sorted[place]!, sorted[place] === sorted[place + 1] ? row - 1 : -1);
    yield row;
  }
}

/** Best first. */
export function recall(shelves: readonly Shelf[], query: string, limit: number): Memory[] {
  const parts: Part[] = [...shelves, ...shelves.map(unindexedPart)];
  const words = formsIn(query, (key) => parts.some((part) => part.postings(key).length > 0));
  const found = new Map<string, { memory: Memory; score: number }>();
  scoresIn(parts, words).forEach((scores, place) => {
    let current = 0;
    for (const row of leaders(scores)) {
      for (const memory of parts[place]!.memoryAt(row).filter(({ id }) => !found.has(id))) {
        const isSuperseded = successorOf(memory, shelves) !== undefined;
        const boost = memory.kind === 'turn' ? 1 : isSuperseded ? SUPERSEDED_BOOST : NOTE_BOOST;
        found.set(memory.id, { memory, score: scores[row]! * boost });
        if (!isSuperseded) current++;
      }
      if (current >= limit) break;
    }
  });
  return [...found.values()]
    .sort((a, b) => b.score - a.score || b.memory.at - a.memory.at)
    .slice(0, limit)
    .map(({ memory }) => memory);
}
