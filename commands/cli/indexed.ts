import type { Situation } from '../../lib/host/intervention.ts';
import type { Index } from '../../lib/index/reader.ts';
import { requestRefresh } from '../../lib/index/schedule.ts';
import { Failure } from '../../lib/repo/failure.ts';
import { situationAt, type Terminal } from './command.ts';

/**
 * For look-ups: answers from the index there is, and has it refreshed in the background. Where there is none yet, a
 * shell waits for it; a slash command, which runs inside a hook, cannot.
 */
export async function indexedSituation(terminal: Terminal): Promise<Situation & { index: Index }> {
  const situation = situationAt(terminal);
  const { repo, env, now, settings } = situation;
  if (!situation.index && !terminal.session) {
    const { buildIndex } = await import('./indexing.ts');
    await buildIndex(repo, terminal);
    return situationAt(terminal) as Situation & { index: Index };
  }
  if (settings.enabled('index')) requestRefresh(repo, env, now);
  if (!situation.index) throw new Failure('The index is still being built. Try again in a moment.');
  return situation as Situation & { index: Index };
}
