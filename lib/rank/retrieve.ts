import { COUNT_BITS, MAX_COUNT } from '../index/format.ts';
import type { Index } from '../index/reader.ts';
import { ROLES } from '../index/roles.ts';
import { FIELD_WEIGHTS, saturationOf } from './bm25.ts';
import type { Term } from './terms.ts';
import { leaders } from './leaders.ts';
import type { Votes } from './votes.ts';

/** The work of a query is bounded by this, whatever the size of the repository. */
const POSTINGS_BUDGET = 12_000;
const SOURCE_FILES = 20;
const OTHER_FILES = 8;
/** Only files within this share of the best score are sorted. */
const MIN_SHARE = 0.12;

const SOURCE = ROLES.indexOf('source');

interface Tally {
  scores: Float32Array;
  touched: number[];
  lengths: Uint32Array;
  top: number;
}

function addPostings(
  tally: Tally,
  postings: Uint32Array,
  weight: number,
  base: number,
  perLength: number,
): void {
  const { scores, touched, lengths } = tally;
  let { top } = tally;
  for (let at = 0; at < postings.length; at++) {
    const id = postings[at]! >>> COUNT_BITS;
    const count = postings[at]! & MAX_COUNT;
    const before = scores[id]!;
    if (before === 0) touched.push(id);
    const score = before + (weight * count) / (count + base + perLength * lengths[id]!);
    scores[id] = score;
    if (score > top) top = score;
  }
  tally.top = top;
}

/** Reads the lists that say most for their length, until the budget is spent. */
function tallyTerms(terms: readonly Term[], index: Index): Tally {
  const tally = {
    scores: new Float32Array(index.idCount),
    touched: [],
    lengths: index.columns.all('length'),
    top: 0,
  };
  const lists = terms.flatMap(({ ranges, rarity, importance }) =>
    ranges.flatMap((range, field) =>
      range ? { range, field, weight: importance * rarity[field]! * FIELD_WEIGHTS[field]! } : [],
    ),
  );
  let budget = POSTINGS_BUDGET;
  for (const { range, field, weight } of lists.sort(
    (a, b) => b.weight / (b.range.count + 200) - a.weight / (a.range.count + 200),
  )) {
    if (range.count > budget && budget < POSTINGS_BUDGET) continue;
    budget -= range.count;
    const base = saturationOf(field, 0);
    addPostings(
      tally,
      index.postings(range),
      weight,
      base,
      (saturationOf(field, 1) - base) / index.summary.averageLength,
    );
  }
  return tally;
}

/**
 * The first stage: ids of the files worth a closer look. Each set of votes adds up to its share of the best score.
 * Source files have places of their own, so that tests and docs, which repeat a prompt's words, cannot crowd them out.
 */
export function retrieve(
  terms: readonly Term[],
  index: Index,
  support: { votes: Votes; share: number }[],
  excluded: readonly number[],
): number[] {
  const { scores, touched, top } = tallyTerms(terms, index);
  const best = top || 1;
  for (const { votes, share } of support) {
    const most = Math.max(...votes.values());
    votes.forEach((value, id) => {
      if (scores[id] === 0) touched.push(id);
      scores[id]! += best * share * Math.sqrt(value / most);
    });
  }
  for (const id of excluded) scores[id] = 0;

  const roles = index.columns.all('role');
  const [source, other]: [number[], number[]] = [[], []];
  for (let at = 0; at < touched.length; at++) {
    const id = touched[at]!;
    if (scores[id]! >= best * MIN_SHARE) (roles[id] === SOURCE ? source : other).push(id);
  }

  const first = leaders(source, scores, SOURCE_FILES);
  return [...first, ...leaders(other, scores, SOURCE_FILES + OTHER_FILES - first.length)];
}
