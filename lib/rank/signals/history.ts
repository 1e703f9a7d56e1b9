import { Field } from '../../index/words.ts';
import type { Search } from '../search.ts';
import { each, relative, voted, type Signal } from './signal.ts';

const HALF_LIFE_COMMITS = 400;
const MAX_TERMS = 16;
const MAX_COMMITS_OF_TERM = 400;
const MAX_COMMITS_OF_FILE = 250;

/** 1 for a change in the working tree, and less the more commits ago a file last changed. */
const recency = each(({ file, commits }, { index }) => {
  const age = index.summary.changed.includes(file.id) ? 0 : 1 + (commits[0] ?? index.commitCount);
  return 1 - Math.log1p(age) / Math.log(index.commitCount + 3);
});

const churn = each(({ commits }) => {
  let sum = 0;
  for (let at = 0; at < commits.length && commits[at]! < 3 * HALF_LIFE_COMMITS; at++)
    sum += 0.5 ** (commits[at]! / HALF_LIFE_COMMITS);
  return Math.log1p(sum) / 3;
});

/** For each commit, a bit for each of the prompt's weightiest terms that its message has. */
function termsByCommit({ terms, index }: Search): { bits: Int32Array; shares: number[] } {
  const bits = new Int32Array(index.commitCount);
  const shares = terms.slice(0, MAX_TERMS).map((term, order) => {
    let count = 0;
    for (const commits of [term.commits, index.commitsWith(term.term + Field.name)]) {
      if (!commits || commits.length > MAX_COMMITS_OF_TERM) continue;
      for (let at = 0; at < commits.length; at++) bits[commits[at]!]! |= 1 << order;
      count += commits.length;
    }
    return count / index.commitCount;
  });
  return { bits, shares };
}

/** How much more often than by chance the project's own commit messages used the prompt's words of a file. */
const association: Signal = (search) => {
  const { bits, shares } = termsByCommit(search);
  return relative(({ commits }) => {
    const seen = Math.min(commits.length, MAX_COMMITS_OF_FILE);
    const counts = new Uint16Array(MAX_TERMS);
    for (let at = 0; at < seen; at++) {
      for (let rest = bits[commits[at]!]!; rest !== 0; rest &= rest - 1)
        counts[31 - Math.clz32(rest & -rest)]!++;
    }
    let sum = 0;
    for (let order = 0; order < shares.length; order++) {
      if (counts[order])
        sum += search.terms[order]!.importance * Math.log1p(counts[order]! / (seen + 10) / shares[order]!);
    }
    return sum;
  })(search);
};

export const historySignals: Record<string, Signal> = {
  recency,
  churn,
  association,
  'similar commits': voted(({ votes }) => votes.subjects),
  'similar commits, relative': ({ contenders, votes }) => {
    const values = contenders.map(({ file }) => votes.subjects.get(file.id) ?? 0);
    const most = Math.max(...values) + 0.02;
    return values.map((value) => value / most);
  },
};
