import type { Intervention, Outcome, Situation } from '../host/intervention.ts';
import { requestRefresh } from './schedule.ts';

function run(_: unknown, { repo, env, now }: Situation): Outcome {
  return { effect: () => requestRefresh(repo, env, now) };
}

/** At the start, at each prompt for the user's edits, and at the end of each turn for the agent's. */
export const keepFresh = { feature: 'index', run } satisfies Intervention;
