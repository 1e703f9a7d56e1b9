import type { EventOf } from '../../lib/host/events.ts';
import type { Intervention, Outcome } from '../../lib/host/intervention.ts';
import { liveSituation } from '../../lib/host/situation.ts';
import { transcriptsAt } from '../../lib/host/transcript-files.ts';
import { readSteps, type Step } from '../../lib/host/transcript.ts';
import { openPast } from '../../lib/index/past.ts';
import { replay, type ReplayReport } from '../../lib/ledger/replay/replay.ts';
import { openRepo } from '../../lib/repo/root.ts';
import { hashText } from '../../lib/repo/text.ts';
import * as views from '../../lib/views/hooks.ts';
import { cleanEnvironment } from '../speed/timing.ts';

/** What a feature did to one call, with the text that the file had then. */
export interface Use {
  outcome: Outcome;
  text: string;
}

interface Observed {
  report: ReplayReport;
  /** By the id of the call. */
  uses: Map<string, Use>;
  /** The steps of each conversation. A call that a fork copied is in the first alone. */
  conversations: Step[][];
}

interface Trial {
  feature: string;
  /** A checkout of the repository that the transcripts are about. */
  checkout: string;
  transcripts: string;
  /** Thresholds are set on `tuning` and reported on `held-out`. A conversation's id decides its half. */
  half: string;
  history: boolean;
}

/** Replays half of the conversations with one feature on, and notes each of its outcomes. */
export async function observe({
  feature,
  checkout,
  transcripts: folder,
  half,
  history,
}: Trial): Promise<Observed> {
  const env = { ...cleanEnvironment(), SKIMLINE_SEARCH_NOTES: '1' };
  const situation = liveSituation(openRepo(checkout, env), env, Date.now());
  const transcripts = transcriptsAt([folder], process.cwd()).filter(
    ({ session }) => hashText(`${session}.jsonl`) % 2 === (half === 'tuning' ? 0 : 1),
  );

  const uses = new Map<string, Use>();
  const own = <T extends { feature: string }>(list: T[]): T[] =>
    list.filter((each) => each.feature === feature);
  const watched = own(views.afterTool).map((intervention): Intervention<'PostToolUse'> => ({
    ...intervention,
    async run(event: EventOf<'PostToolUse'>, now) {
      const outcome = await intervention.run(event, now);
      const path = outcome?.replacement?.path ?? outcome?.source?.path;
      if (outcome?.replacement || outcome?.context)
        uses.set(event.tool_use_id, { outcome, text: (path && now.tree.read(path)) ?? '' });
      return outcome;
    },
  }));
  const hooks = {
    UserPromptSubmit: [own(views.onPrompt)],
    PreToolUse: [own(views.beforeTool)],
    PostToolUse: [watched],
    PostToolUseFailure: [own(views.afterToolFailure)],
  };

  const past = openPast(situation.repo, env);
  const report = await replay(transcripts, situation, {
    hooks,
    past: history ? past.at : undefined,
    progress() {},
  }).finally(past.close);
  const seen = new Set<string>();
  const isNew = (step: Step): boolean =>
    (step.kind !== 'call' && step.kind !== 'result') || seen.size < seen.add(`${step.kind} ${step.id}`).size;
  const conversations = transcripts.map(({ files }) =>
    files.flatMap((file) => [...readSteps(file)]).filter(isNew),
  );
  return { report, uses, conversations };
}

/** An agent's steps after one of them, up to its next compaction. */
export function stepsAfter(steps: readonly Step[], at: number): Step[] {
  const later = steps.slice(at + 1).filter(({ agent }) => agent === steps[at]!.agent);
  const end = later.findIndex(({ kind }) => kind === 'compaction');
  return end < 0 ? later : later.slice(0, end);
}

/** The lines of `text` that later calls edit. Edits of text that the agent itself added are left out. */
export function editedLines(
  later: readonly Step[],
  path: string,
  text: string,
): [start: number, end: number][] {
  const failed = new Set(later.flatMap((step) => (step.kind === 'result' && step.failed ? step.id : [])));
  return later.flatMap((step) => {
    if (
      step.kind !== 'call' ||
      step.tool !== 'Edit' ||
      failed.has(step.id) ||
      !String(step.input.file_path).endsWith(path)
    )
      return [];
    const old = String(step.input.old_string);
    const start = text.slice(0, text.indexOf(old)).split('\n').length;
    return old && text.includes(old) ? [[start, start + old.trimEnd().split('\n').length - 1]] : [];
  });
}
