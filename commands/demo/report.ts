import { audit } from '../../lib/audit/audit.ts';
import { auditSettings } from '../../lib/audit/settings.ts';
import { workingSnapshot } from '../../lib/audit/working-snapshot.ts';
import { counted } from '../../lib/host/figures.ts';
import { sizeOf, transcriptsOf } from '../../lib/host/transcript-files.ts';
import type { Terminal } from '../cli/command.ts';
import { replayAt } from '../cli/replay-report.ts';
import { renderText } from '../render/audit/text.ts';
import { renderReplay } from '../render/replay.ts';
import type { Scene } from './scenes.ts';
import type { Subject } from './subject.ts';

/** What replays in a few seconds. */
const REPLAYED_BYTES = 60 * 1024 * 1024;
const FINDINGS = 3;

async function replayScene({ repo, env }: Subject, terminal: Terminal): Promise<Scene | undefined> {
  let bytes = 0;
  const transcripts = transcriptsOf(repo, env).filter(
    ({ files }) => (bytes += files.reduce((sum, file) => sum + sizeOf(file), 0)) <= REPLAYED_BYTES,
  );
  if (transcripts.length === 0) return undefined;
  const paths = transcripts.map(({ files }) => files[0]!);
  // Transcripts in which no request was ever made leave nothing to report.
  const report = await replayAt(terminal, paths, { history: false }).catch(() => undefined);
  return (
    report && {
      title: 'A report: your own conversations, replayed without the index',
      body: renderReplay(report),
    }
  );
}

/** On the user's past conversations where there are any, and otherwise on the repository. */
export async function reportScene(subject: Subject, terminal: Terminal): Promise<Scene> {
  const replayed = subject.isOwnSource ? undefined : await replayScene(subject, terminal);
  if (replayed) return replayed;
  const { repo, env, settings, index } = subject;
  const snapshot = await workingSnapshot(repo, env);
  const findings = audit(snapshot, settings.of(auditSettings()));
  const rest = findings.length > FINDINGS ? ` \`skimline audit\` lists all ${findings.length}.` : '';
  const body = [
    `${counted(snapshot.files.size, 'file')} audited, ${index.allFiles().filter(({ role }) => role !== 'skipped').length} indexed.`,
    renderText(findings.slice(0, FINDINGS)) + rest,
    'There are no Claude Code conversations here yet. With some, this is a backtest of what they cost.',
  ];
  return { title: 'A report: cost leaks', body: body.join('\n\n') };
}
