import { transcriptsAt, transcriptsOf } from '../../lib/host/transcript-files.ts';
import { openPast } from '../../lib/index/past.ts';
import { byEvent } from '../../lib/interventions.ts';
import { replay, type ReplayReport } from '../../lib/ledger/replay/replay.ts';
import type { Hooks } from '../../lib/ledger/replay/rerun.ts';
import { Failure } from '../../lib/repo/failure.ts';
import { situationAt, type Terminal } from './command.ts';
import { withProgress } from './progress.ts';

function hooksOf(features: string[] | undefined): Hooks {
  const known = new Set(
    Object.values(byEvent)
      .flat(2)
      .map(({ feature }) => feature),
  );
  const unknown = features?.find((feature) => !known.has(feature));
  if (unknown !== undefined)
    throw new Failure(`There is no feature "${unknown}". Choose from: ${[...known].join(', ')}`, 2);
  const isWanted = ({ feature }: { feature: string }): boolean => features?.includes(feature) ?? true;
  return Object.fromEntries(
    Object.entries(byEvent).map(([name, lists]) => [name, [lists.flat().filter(isWanted)]]),
  );
}

export async function replayAt(
  terminal: Terminal,
  paths: string[],
  options: { since?: string; only?: string[]; history?: boolean },
): Promise<ReplayReport> {
  const situation = situationAt(terminal);
  const { repo, env } = situation;
  const hooks = hooksOf(options.only);
  const transcripts = paths.length > 0 ? transcriptsAt(paths, terminal.cwd) : transcriptsOf(repo, env);
  const past = openPast(repo, env);
  const report = await withProgress(terminal, (progress) =>
    replay(transcripts, situation, {
      hooks,
      since: options.since,
      past: options.history === false ? undefined : past.at,
      progress: (done) => progress('Conversations replayed', done, transcripts.length),
    }),
  ).finally(past.close);
  if (report.conversations > 0) return report;
  const where = paths.length > 0 ? `in ${paths.join(', ')}` : 'for this repository';
  throw new Failure(
    `No Claude Code conversations found ${where}${options.since ? ` since ${options.since}` : ''}.`,
  );
}
