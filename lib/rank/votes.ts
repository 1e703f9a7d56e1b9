import { changedTogether } from '../index/lookup.ts';
import type { Index, IndexedFile } from '../index/reader.ts';
import { moduleKey } from '../index/words.ts';
import type { Mention } from './mentions.ts';
import { rarityOf, type Term } from './terms.ts';

/** Support for files, by id, that does not come from their own words. */
export type Votes = Map<number, number>;

export function vote(votes: Votes, id: number, weight: number): void {
  votes.set(id, (votes.get(id) ?? 0) + weight);
}

/** The ids with the highest values, best first; the lower id wins a tie. */
export function leaders(ids: Iterable<number>, valueOf: (id: number) => number, count: number): number[] {
  const best: number[] = [];
  const values: number[] = [];
  for (const id of ids) {
    const value = valueOf(id);
    if (value <= 0 || value < (values[count - 1] ?? 0)) continue;
    let at = best.length;
    while (at > 0 && (values[at - 1]! < value || (values[at - 1] === value && best[at - 1]! > id))) at--;
    best.splice(at, 0, id);
    values.splice(at, 0, value);
    if (best.length > count) best.length = values.length = count;
  }
  return best;
}

const SIMILAR_COMMITS = 30;
const SUBJECT_POSTINGS = 3000;

/** Past commits whose subjects match the prompt vote for the files they changed. */
export function subjectVotes(terms: readonly Term[], index: Index): { all: Votes; best: Votes } {
  const similarity = new Float32Array(index.commitCount);
  const matched: number[] = [];
  let [budget, total] = [SUBJECT_POSTINGS, 0];
  for (const { commits, importance } of terms) {
    if (!commits || commits.length > budget) continue;
    budget -= commits.length;
    const weight = importance * rarityOf(commits.length, index.commitCount);
    total += weight;
    for (let at = 0; at < commits.length; at++) {
      if (similarity[commits[at]!] === 0) matched.push(commits[at]!);
      similarity[commits[at]!]! += weight;
    }
  }

  const votes = { all: new Map<number, number>(), best: new Map<number, number>() };
  for (const commit of leaders(matched, (each) => similarity[each]!, SIMILAR_COMMITS)) {
    const files = index.filesOf(commit);
    const share = similarity[commit]! / total;
    for (const id of files) {
      vote(votes.all, id, (share * share) / Math.sqrt(files.length));
      if (!votes.best.has(id)) votes.best.set(id, share);
    }
  }
  return votes;
}

/** A name shared by more files than this points at none of them. */
const MAX_NAMESAKES = 12;

/** Files whose last one or two path segments the prompt spells out. */
export function mentionVotes(mentions: readonly Mention[], index: Index): Votes {
  const keys = new Set<number>();
  for (const { segments, extension } of mentions) {
    if (extension) keys.add(moduleKey(segments.slice(-1)));
    const ends = extension ? [segments.length] : [segments.length, segments.length - 1, segments.length - 2];
    for (const end of ends) if (end >= 2) keys.add(moduleKey(segments.slice(end - 2, end)));
  }
  const votes: Votes = new Map();
  for (const key of keys) {
    const ids = index.filesWith(key, MAX_NAMESAKES);
    for (const id of ids) vote(votes, id, 1 / ids.length);
  }
  return votes;
}

const COMPANION_COMMITS = 25;

/** Files that history shows changing together with the given ones. */
export function companionVotes(seeds: Iterable<[IndexedFile, number]>, index: Index): Votes {
  const votes: Votes = new Map();
  for (const [{ id }, weight] of seeds) {
    const commits = Math.min(COMPANION_COMMITS, index.commitsOf(id).length);
    for (const [other, count] of changedTogether(index, id, COMPANION_COMMITS))
      vote(votes, other, (weight * count) / (commits + 2));
  }
  return votes;
}

const MAX_NEIGHBOURS = 150;

/** Files that the given ones depend on, or that depend on them. A hub shares its vote among all its neighbours. */
export function neighbourVotes(
  seeds: Iterable<[IndexedFile, number]>,
  neighboursOf: (id: number) => Uint32Array,
): Votes {
  const votes: Votes = new Map();
  for (const [{ id }, weight] of seeds) {
    const neighbours = neighboursOf(id);
    if (neighbours.length > MAX_NEIGHBOURS) continue;
    for (const other of neighbours) vote(votes, other, weight / Math.sqrt(neighbours.length));
  }
  return votes;
}
