import type { Usage } from '../host/transcript.ts';
import type { Counts } from './settle.ts';

/** Tokens are counted once for each request that carries them, as on the bill. */
export interface Worth {
  gainTokens: number;
  gainUsd: number;
  costTokens: number;
  costUsd: number;
}

/** The parts of the bill. They add up to all of it. */
export type Cause = 'opening' | 'toolResults' | 'cacheMisses' | 'output' | 'conversation';
/** Costs that a user can do something about. They overlap. */
export type Waste =
  'coldRestarts' | 'otherMisses' | 'largeOpening' | 'longContext' | 'largeReads' | 'longOutput';

/** Every field is a sum, so the totals of days, conversations and repositories add up. */
export interface Totals {
  requests: number;
  prompts: number;
  usage: Usage;
  /** The part of `usage` that subagents ran up. */
  subagentUsage: Usage;
  costUsd: number;
  /** The tokens of models that have no price. */
  unpriced: Record<string, number>;
  causes: Record<Cause, number>;
  waste: Record<Waste, number>;
  coldRestarts: { count: number; costUsd: number; handoffSavesUsd: number };
  features: Record<string, Partial<Counts & Worth>>;
}

function noUsage(): Usage {
  return { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0 };
}

export function noTotals(): Totals {
  return {
    requests: 0,
    prompts: 0,
    usage: noUsage(),
    subagentUsage: noUsage(),
    costUsd: 0,
    unpriced: {},
    causes: { opening: 0, toolResults: 0, cacheMisses: 0, output: 0, conversation: 0 },
    waste: { coldRestarts: 0, otherMisses: 0, largeOpening: 0, longContext: 0, largeReads: 0, longOutput: 0 },
    coldRestarts: { count: 0, costUsd: 0, handoffSavesUsd: 0 },
    features: {},
  };
}

type Some<T> = T extends number ? number : { [Key in keyof T]?: Some<T[Key]> };
interface Sums {
  [key: string]: number | Sums | undefined;
}

/** Adds each number in `more` to the same field of `sum`. */
export function addTo<T extends object>(sum: T, more: NoInfer<Some<T>>): T {
  const [into, from] = [sum as Sums, more as Sums];
  for (const key in from) {
    const [value, known] = [from[key], Object.hasOwn(into, key) ? into[key] : undefined];
    if (typeof value === 'number') into[key] = ((known as number | undefined) ?? 0) + value;
    else if (value) into[key] = addTo((known ?? {}) as object, value) as Sums;
  }
  return sum;
}

export function sumOf(all: Iterable<Totals>): Totals {
  const sum = noTotals();
  for (const totals of all) addTo(sum, totals);
  return sum;
}

export function netUsd({ features }: Totals): number {
  return Object.values(features).reduce((sum, { gainUsd = 0, costUsd = 0 }) => sum + gainUsd - costUsd, 0);
}

export function netTokens({ features }: Totals): number {
  return Object.values(features).reduce(
    (sum, { gainTokens = 0, costTokens = 0 }) => sum + Math.round(gainTokens) - Math.round(costTokens),
    0,
  );
}

/** The calendar day in the user's time zone, as 2027-01-31. */
export function dayOf(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
