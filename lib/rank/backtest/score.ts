import type { Answer } from './cases.ts';

export interface Score {
  cases: number;
  hit1: number;
  hit5: number;
  mrr: number;
}

export const RANKS_SCORED = 10;

/** From 1; Infinity when no right file is listed. */
export function rankOfAnswer(paths: readonly string[], gold: readonly Answer[]): number {
  return (
    paths.slice(0, RANKS_SCORED).findIndex((path) => gold.some((answer) => answer.path === path)) + 1 ||
    Infinity
  );
}

export function mean(values: readonly (number | boolean)[]): number {
  return values.reduce<number>((sum, value) => sum + Number(value), 0) / (values.length || 1);
}

export function scoreOf(ranks: readonly number[]): Score {
  return {
    cases: ranks.length,
    hit1: mean(ranks.map((rank) => rank === 1)),
    hit5: mean(ranks.map((rank) => rank <= 5)),
    mrr: mean(ranks.map((rank) => 1 / rank)),
  };
}

export function overlaps({ lines = [] }: Answer, start: number, end: number): boolean {
  return lines.some(([from, to]) => from <= end && start <= to);
}

/** Whether a candidate's lines overlap what really changed. */
export function isOnTarget(
  { path, start, end }: { path: string; start: number; end: number },
  gold: readonly Answer[],
): boolean {
  return gold.some((answer) => answer.path === path && overlaps(answer, start, end));
}
