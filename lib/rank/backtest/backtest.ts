import { openPast } from '../../index/past.ts';
import { Failure } from '../../repo/failure.ts';
import type { Environment } from '../../repo/home.ts';
import type { Repo } from '../../repo/root.ts';
import { rank } from '../rank.ts';
import { casesFromHistory } from './cases.ts';
import { PlainBm25 } from './plain-bm25.ts';
import { isOnTarget, mean, rankOfAnswer, RANKS_SCORED, scoreOf, type Score } from './score.ts';

export interface Backtest {
  skimline: Score;
  bm25: Score;
  bm25WithoutTests: Score;
  /** Where the first file was right: how often its lines overlapped the change. */
  lineAccuracy: number | null;
}

/** Asks for each recent change to the source by its commit message, in the repository as it was just before. */
export async function backtest(
  repo: Repo,
  env: Environment,
  count: number,
  onProgress?: (done: number, total: number) => void,
): Promise<Backtest> {
  const cases = casesFromHistory(repo, env, count, ['source']);
  if (cases.length === 0) {
    throw new Failure(
      'No commit here edits one to three source files under a subject of four words or more. A shallow clone needs `git fetch --unshallow`.',
    );
  }
  const ranks = { skimline: [] as number[], bm25: [] as number[], bm25WithoutTests: [] as number[] };
  const lines: boolean[] = [];
  const plain = new PlainBm25();
  const past = openPast(repo, env);
  try {
    for (const { commit, query, gold } of cases) {
      const snapshot = await past.at(commit);
      const { candidates } = await rank(query, snapshot, { limit: RANKS_SCORED });
      ranks.skimline.push(
        rankOfAnswer(
          candidates.map(({ path }) => path),
          gold,
        ),
      );
      if (ranks.skimline.at(-1) === 1) lines.push(isOnTarget(candidates[0]!, gold));
      plain.load(snapshot.source());
      ranks.bm25.push(rankOfAnswer(plain.search(query, { withTests: true }), gold));
      ranks.bm25WithoutTests.push(rankOfAnswer(plain.search(query, { withTests: false }), gold));
      onProgress?.(ranks.skimline.length, cases.length);
    }
  } finally {
    past.close();
  }
  return {
    skimline: scoreOf(ranks.skimline),
    bm25: scoreOf(ranks.bm25),
    bm25WithoutTests: scoreOf(ranks.bm25WithoutTests),
    lineAccuracy: lines.length > 0 ? mean(lines) : null,
  };
}
