import { lifetimeAfter, SHORT_LIFETIME_MS } from '../host/cache.ts';
import type { PriceList } from '../host/prices.ts';
import { sizeOf } from '../host/transcript-files.ts';
import { contextTokens, MAIN_AGENT, readSteps, type Step, type StepOf } from '../host/transcript.ts';

/** The prompt cache as the main agent's last request left it. */
export interface CacheState {
  model: string;
  /** What the next request will carry. */
  contextTokens: number;
  requestAt: number;
  lifetimeMs: number;
}

/** Where the last request lies further back than this, nothing is said. */
const TAIL_BYTES = [64, 512, 4096].map((kilobytes) => kilobytes * 1024);

/** Undefined before the first request, and between a compaction and the next. */
export function cacheStateAfter(steps: readonly Step[]): CacheState | undefined {
  const own = steps.filter(({ agent }) => agent === MAIN_AGENT);
  const last = own.findLast(({ kind }) => kind === 'request' || kind === 'compaction');
  if (last?.kind !== 'request') return undefined;
  const { model, usage, at } = last;
  const writer = own.findLast(
    (step): step is StepOf<'request'> => step.kind === 'request' && step.usage.cacheWrite > 0,
  );
  const lifetimeMs = lifetimeAfter((writer ?? last).usage);
  return { model, contextTokens: contextTokens(usage) + usage.output, requestAt: at, lifetimeMs };
}

/** Reads only the end of the transcript. */
export function cacheStateOf(transcriptPath: string): CacheState | undefined {
  const size = sizeOf(transcriptPath);
  for (const tail of TAIL_BYTES) {
    const steps = [...readSteps(transcriptPath, { offset: Math.max(0, size - tail) })];
    const tells = (step: Step): boolean =>
      step.agent === MAIN_AGENT &&
      (step.kind === 'compaction' || (step.kind === 'request' && step.usage.cacheWrite > 0));
    if (tail >= size || steps.some(tells)) return cacheStateAfter(steps);
  }
  return undefined;
}

export function coldAt({ requestAt, lifetimeMs }: CacheState): number {
  return requestAt + lifetimeMs;
}

/** US dollars for one token of the next request: from the cache, and written to it anew. */
export function nextRates(state: CacheState, prices: PriceList): { warm: number; cold: number } | undefined {
  const price = prices(state.model, state.contextTokens);
  if (!price) return undefined;
  const write = state.lifetimeMs > SHORT_LIFETIME_MS ? price.cacheWrite1h : price.cacheWrite5m;
  return { warm: price.cacheRead / 1e6, cold: write / 1e6 };
}
