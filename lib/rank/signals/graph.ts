import type { Search } from '../search.ts';
import { companionVotes, neighbourVotes, type Seed } from '../votes.ts';
import { each, voted, type Signal } from './signal.ts';

const LEADERS = 4;

/** The best matches among the source files or among the rest, weighted steeply by how near the very best they come. */
function leading({ contenders }: Search, isSource: boolean): Seed[] {
  const best = contenders[0]!.score || 1;
  const first = contenders.filter(({ file }) => (file.role === 'source') === isSource).slice(0, LEADERS);
  return first.map(({ file, score }) => ({ file, weight: (score / best) ** 3 }));
}

export const graphSignals: Record<string, Signal> = {
  centrality: each(({ file }, { index }) => Math.log1p(index.centrality(file.id)) / 3),
  'used by a match': voted((search) =>
    neighbourVotes(leading(search, true), (id) => search.index.imports(id)),
  ),
  'used by a matching test': voted((search) =>
    neighbourVotes(leading(search, false), (id) => search.index.imports(id)),
  ),
  'changes with a match': voted((search) => companionVotes(leading(search, true), search.index)),
};
