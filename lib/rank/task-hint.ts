import type { Situation } from '../host/intervention.ts';
import { hintOf, type Hint } from './hint.ts';
import { rank } from './rank.ts';
import { hintSettings } from './settings.ts';

/** The hint for an agent that starts with an empty context. */
export async function hintForTask(task: string, situation: Situation): Promise<Hint | undefined> {
  const ranking = await rank(task, situation, { forHint: true });
  return hintOf(ranking, situation.tree, situation.settings.of(hintSettings).source);
}
