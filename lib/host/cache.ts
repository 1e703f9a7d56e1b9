import type { Usage } from './transcript.ts';

const MINUTE = 60_000;
export const SHORT_LIFETIME_MS = 5 * MINUTE;
const LONG_LIFETIME_MS = 60 * MINUTE;

/** A handoff packet's size at most. */
export const HANDOFF_TOKENS = 800;
/** What a conversation that starts from a handoff is assumed to read again. */
export const REREAD_TOKENS = 10_000;

/** How long the cache lasts after a request. One that wrote nothing tells nothing new. */
export function lifetimeAfter({ cacheWrite, cacheWrite1h }: Usage, before = SHORT_LIFETIME_MS): number {
  if (cacheWrite === 0) return before;
  return cacheWrite1h * 2 >= cacheWrite ? LONG_LIFETIME_MS : SHORT_LIFETIME_MS;
}
