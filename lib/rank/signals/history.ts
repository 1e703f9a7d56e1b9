import type { Search } from '../search.ts';
import { each, voted, type Signal } from './signal.ts';

/** How many commits ago a file last changed. A change in the working tree is the newest of all. */
function ageOf(id: number, { index }: Search): number {
  return index.summary.changed.includes(id) ? 0 : (index.commitsOf(id)[0] ?? index.commitCount);
}

/** A file's commits, each counting half as much as one `halfLife` commits newer. */
function heat(halfLife: number): Signal {
  return each(({ file }, { index }) => {
    const commits = index.commitsOf(file.id);
    let sum = 0;
    for (let at = 0; at < commits.length && commits[at]! < 4 * halfLife; at++)
      sum += 0.5 ** (commits[at]! / halfLife);
    return Math.log1p(sum) / 3;
  });
}

export const historySignals: Record<string, Signal> = {
  recency: each(
    ({ file }, search) => 1 - Math.log1p(ageOf(file.id, search)) / Math.log(search.index.commitCount + 2),
  ),
  'recent churn': heat(30),
  churn: heat(400),
  'similar commits': voted(({ votes }) => votes.subjects),
  'similar commits, relative': (search) => {
    const values = search.contenders.map(({ file }) => search.votes.subjects.get(file.id) ?? 0);
    const most = Math.max(...values) + 0.02;
    return values.map((value) => value / most);
  },
  'most similar commit': each(({ file }, { votes }) => votes.bestSubject.get(file.id) ?? 0),
};
