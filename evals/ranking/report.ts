import type { Score } from '../../lib/rank/backtest/score.ts';

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function cellOf({ hit1, hit5, mrr }: Score): string {
  return `${(100 * hit1).toFixed(0)} / ${(100 * hit5).toFixed(0)} / ${mrr.toFixed(3).replace(/^0/, '')}`;
}
