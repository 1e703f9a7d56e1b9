import { statSync } from 'node:fs';
import type { Situation } from '../../host/intervention.ts';
import { priceList } from '../../host/prices.ts';
import { firstStep, type Transcript } from '../../host/transcript-files.ts';
import { MAIN_AGENT, readSteps, type Step } from '../../host/transcript.ts';
import { messageOf } from '../../repo/failure.ts';
import { hiddenPaths } from '../../repo/tree.ts';
import { accountOf } from '../account.ts';
import { distinct } from '../entries.ts';
import { foreignRequests, requestsOf } from '../forks.ts';
import { reportOf, type Report } from '../report.ts';
import { settle } from '../settle.ts';
import { tallyOf } from '../tally.ts';
import { addTo, dayOf } from '../totals.ts';
import type { Scenario } from './follow-ups.ts';
import { commitFinder, rootOf } from './history.ts';
import { Overlay } from './overlay.ts';
import { Rerun, type Hooks, type Stage } from './rerun.ts';
import { shortlistsOf, type Shortlists } from './shortlist.ts';

export interface ReplayReport extends Report {
  /** `netSavedUsd` under the least and the most favourable assumption about follow-up reads. */
  netSavedRangeUsd: [low: number, high: number];
  featureRangesUsd: Record<string, [low: number, high: number]>;
  shortlists: Shortlists;
  /** Conversations for which no earlier commit was found, so that only the files they show were known. */
  withoutHistory: number;
  /** How often each error kept an intervention from answering. */
  errors: Record<string, number>;
  assumptions: string[];
}

interface ReplayOptions {
  hooks: Hooks;
  /** The repository at a commit. */
  past?: (commit: string) => Promise<Pick<Situation, 'tree' | 'index'>>;
  since?: string;
  progress?: (done: number) => void;
}

const ASSUMPTIONS = [
  'The agent does what it did then, plus the follow-up reads below. No search is assumed to be spared.',
  'Expected: one more turn and a 100-line read for each later-edited region that was not shown, and for each outlined file that was never edited or read again.',
  'High: only the edited regions are read. Low: everything left out is read after all.',
  'The repository is its last commit before each conversation, plus the file contents that the transcript shows.',
  'Three characters make a token. Gains end at a compaction, and never exceed what the client really sent.',
];

function stepsOf({ files }: Transcript): Step[] {
  const steps = files.flatMap((file) => [...readSteps(file)]);
  return files.length > 1 ? steps.sort((a, b) => a.at - b.at) : steps;
}

/** Those that were still being written on the first day to count, oldest first. */
function inTimeOrder(transcripts: readonly Transcript[], since = ''): Transcript[] {
  const recent = transcripts.filter(({ files }) =>
    files.some((file) => dayOf(statSync(file).mtimeMs) >= since),
  );
  const starts = new Map(recent.map((transcript) => [transcript, firstStep(transcript)?.at ?? 0]));
  return recent.sort((a, b) => starts.get(a)! - starts.get(b)!);
}

export async function replay(
  transcripts: readonly Transcript[],
  { repo, env, settings }: Situation,
  { hooks, past, since, progress }: ReplayOptions,
): Promise<ReplayReport> {
  const prices = priceList(settings);
  const commitAt = commitFinder(repo, env);
  const isHidden = hiddenPaths(repo, env);
  const errors: Record<string, number> = {};
  const report = (feature: string, error: unknown): void =>
    void addTo(errors, { [`${feature}: ${messageOf(error)}`]: 1 });
  const seen = new Set<string>();
  let withoutHistory = 0;

  async function repositoryAt(step: Step | undefined): Promise<Partial<Pick<Situation, 'tree' | 'index'>>> {
    const commit = step && commitAt(step.branch, step.at);
    return commit && past ? past(commit) : {};
  }

  async function rerunOf(transcript: Transcript): Promise<Rerun | undefined> {
    const steps = stepsOf(transcript);
    if (!steps.some(({ at }) => dayOf(at) >= (since ?? ''))) return undefined;
    const first = await repositoryAt(steps[0]);
    if (!first.tree) withoutHistory++;
    const tree = new Overlay(rootOf(steps, first.tree, repo, env), isHidden);
    tree.base = first.tree;
    const { session, files } = transcript;
    const stage: Stage = {
      session,
      transcriptPath: files[0]!,
      repo,
      env,
      settings,
      tree,
      index: first.index,
      hooks,
      report,
    };
    const rerun = new Rerun(stage);
    let branch = steps[0]?.branch;
    for (const step of steps) {
      if (step.kind === 'prompt' && step.agent === MAIN_AGENT && step.branch !== branch) {
        branch = step.branch;
        ({ tree: tree.base, index: stage.index } = await repositoryAt(step));
      }
      const key = `${step.kind} ${('id' in step && step.id) || step.at}`;
      await rerun.take(step, seen.has(key));
      seen.add(key);
    }
    return rerun;
  }

  const shortlists = { searches: 0, given: 0, held: 0 };
  const reruns: { session: string; entries: Record<Scenario, ReturnType<typeof settle>> }[] = [];
  for (const transcript of inTimeOrder(transcripts, since)) {
    const rerun = await rerunOf(transcript);
    if (!rerun) continue;
    const settled = (scenario: Scenario) => settle(distinct(rerun.entriesFor(scenario)));
    addTo(shortlists, shortlistsOf(rerun.entriesFor('expected')));
    const entries = { low: settled('low'), expected: settled('expected'), high: settled('high') };
    reruns.push({ session: transcript.session, entries });
    progress?.(reruns.length);
  }

  const foreign = foreignRequests(reruns.map(({ entries }) => requestsOf(entries.expected)));
  const [low, expected, high] = (['low', 'expected', 'high'] as const).map((scenario) => {
    const accounts = reruns.map(({ session, entries }, place) => ({
      session,
      account: accountOf(entries[scenario], prices, new Set(foreign[place])),
    }));
    return reportOf(tallyOf(accounts, since), since);
  }) as [Report, Report, Report];
  const netOf = ({ features }: Report, name: string): number =>
    features.find(({ feature }) => feature === name)!.estimated.netUsd;
  return {
    ...expected,
    // This bill was run up without Skimline.
    savedShare: expected.costUsd > 0 ? expected.netSavedUsd / expected.costUsd : 0,
    netSavedRangeUsd: [low.netSavedUsd, high.netSavedUsd],
    featureRangesUsd: Object.fromEntries(
      expected.features.map(({ feature }) => [feature, [netOf(low, feature), netOf(high, feature)]]),
    ),
    shortlists,
    withoutHistory,
    errors,
    assumptions: ASSUMPTIONS,
  };
}
