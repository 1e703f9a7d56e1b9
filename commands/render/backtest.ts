import { counted, percent } from '../../lib/host/figures.ts';
import type { Backtest } from '../../lib/rank/backtest/backtest.ts';
import type { Score } from '../../lib/rank/backtest/score.ts';
import { columns } from './columns.ts';

const FEW_CASES = 30;

function row(name: string, { hit1, hit5, mrr }: Score): string[] {
  return [name, percent(hit1), percent(hit5), mrr.toFixed(2)];
}

export function renderBacktest({ skimline, bm25, bm25WithoutTests, lineAccuracy }: Backtest): string {
  return [
    `${counted(skimline.cases, 'recent commit')}, each searched for by its message in the repository as it was before it.`,
    '',
    ...columns([
      ['', 'Hit@1', 'Hit@5', 'MRR@10'],
      row('Skimline', skimline),
      row('Plain BM25', bm25),
      row('Plain BM25, no tests', bm25WithoutTests),
    ]),
    '',
    ...(lineAccuracy === null
      ? []
      : [`Where the first file was right, its lines overlapped the change in ${percent(lineAccuracy)}.`]),
    ...(skimline.cases < FEW_CASES ? [`Fewer than ${FEW_CASES} cases: these figures are rough.`] : []),
  ]
    .join('\n')
    .trimEnd();
}
