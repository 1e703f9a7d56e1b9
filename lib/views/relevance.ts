import type { LineRange } from '../host/intervention.ts';
import type { FileRecord } from '../index/record.ts';
import { termsOfWord, wordsOf } from '../index/words.ts';

const USUAL_LINES = 45;
/** A best score below this is a chance match of common words, and is not scaled up to 1. */
const MIN_BEST_SCORE = 3;

/** How well each of a file's ranges, which must not overlap, matches some terms: from 0 to 1. Rare terms count most. */
export function relevanceOf(
  record: FileRecord,
  ranges: readonly LineRange[],
  terms: Iterable<number>,
): number[] {
  const rangeOfLine = new Int32Array(record.lineCount + 2).fill(-1);
  ranges.forEach(([start, end], at) => rangeOfLine.fill(at, start, end + 1));

  const sums = new Float64Array(ranges.length);
  for (const term of terms) {
    const lines = record.placesOf(term);
    if (!lines) continue;
    const holders = new Set(Array.from(lines, (line) => rangeOfLine[line] ?? -1));
    holders.delete(-1);
    for (const at of holders) sums[at]! += Math.log((ranges.length + 1) / (holders.size + 0.5));
  }
  const scores = ranges.map(
    ([start, end], at) => sums[at]! / (0.5 + (0.5 * (end - start + 1)) / USUAL_LINES),
  );
  const best = scores.reduce((most, score) => Math.max(most, score), MIN_BEST_SCORE);
  return scores.map((score) => score / best);
}

/** 1 when the terms hold a compound name such as `addItem`; less for a single word, which may be there by chance. */
export function namedBy(terms: ReadonlySet<number>, name: string): number {
  const words = wordsOf(name);
  const own = words.length === 1 ? termsOfWord(words[0]!) : [];
  return terms.has(own.at(-1) ?? -1) ? (own.length > 1 ? 1 : 0.4) : 0;
}
