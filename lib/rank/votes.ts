import type { Index, IndexedFile } from '../index/reader.ts';
import { moduleKey } from '../index/words.ts';
import { leaders } from './leaders.ts';
import type { Mention } from './mentions.ts';
import { rarityOf, type Term } from './terms.ts';

/** Support for files, by id, that does not come from their own words. */
export type Votes = Map<number, number>;

/** A file that votes for others. */
export interface Seed {
  file: IndexedFile;
  weight: number;
}

function voteFor(votes: Votes, ids: ArrayLike<number>, weight: number): void {
  for (let at = 0; at < ids.length; at++) votes.set(ids[at]!, (votes.get(ids[at]!) ?? 0) + weight);
}

const SIMILAR_COMMITS = 24;
const SUBJECT_POSTINGS = 1500;

/** Past commits whose subjects match the prompt vote for the files they changed. */
export function subjectVotes(terms: readonly Term[], index: Index): Votes {
  const similarity = new Float32Array(index.commitCount);
  const matched: number[] = [];
  let budget = SUBJECT_POSTINGS;
  let total = 0;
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

  const votes: Votes = new Map();
  for (const commit of leaders(matched, similarity, SIMILAR_COMMITS)) {
    const files = index.filesOf(commit);
    voteFor(votes, files, (similarity[commit]! / total) ** 2 / Math.sqrt(files.length));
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
    voteFor(votes, ids, 1 / ids.length);
  }
  return votes;
}

const COMPANION_COMMITS = 20;

/** The seeds, and the files that their newest commits changed with them. */
export function companionVotes(seeds: readonly Seed[], index: Index): Votes {
  const votes: Votes = new Map();
  for (const { file, weight } of seeds) {
    const commits = index.commitsOf(file.id).subarray(0, COMPANION_COMMITS);
    for (const commit of commits) voteFor(votes, index.filesOf(commit), weight / (commits.length + 2));
  }
  return votes;
}

const MAX_NEIGHBOURS = 150;

/** The seeds' neighbours in the graph. A hub shares its vote among all of them, and a large one has none. */
export function neighbourVotes(seeds: readonly Seed[], neighboursOf: (id: number) => Uint32Array): Votes {
  const votes: Votes = new Map();
  for (const { file, weight } of seeds) {
    const neighbours = neighboursOf(file.id);
    if (neighbours.length <= MAX_NEIGHBOURS)
      voteFor(votes, neighbours, weight / Math.sqrt(neighbours.length));
  }
  return votes;
}
