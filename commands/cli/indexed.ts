import type { Situation } from '../../lib/host/intervention.ts';
import type { Index } from '../../lib/index/reader.ts';
import { requestRefresh } from '../../lib/index/schedule.ts';
import { Failure } from '../../lib/repo/failure.ts';
import { situationAt, type Terminal } from './command.ts';

export type Indexed = Situation & { index: Index };

export const isIndexed = (situation: Situation): situation is Indexed => situation.index !== undefined;

export async function refreshedSituation(terminal: Terminal): Promise<Indexed> {
  await (await import('./indexing.ts')).buildIndex(situationAt(terminal).repo, terminal);
  return situationAt(terminal) as Indexed;
}

/**
 * For look-ups: answers from the index there is, and has it refreshed in the background. Where there is none yet, a
 * shell waits for it; a slash command, which runs inside a hook, cannot.
 */
export async function indexedSituation(
  terminal: Terminal,
  situation = situationAt(terminal),
): Promise<Indexed> {
  const { repo, env, now, settings } = situation;
  if (!situation.index && !terminal.session) return refreshedSituation(terminal);
  if (settings.enabled('index')) requestRefresh(repo, env, now);
  if (!isIndexed(situation)) throw new Failure('The index is still being built. Try again in a moment.');
  return situation;
}
