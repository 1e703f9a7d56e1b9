/**
 * On recorded conversations, seeing only what came before each moment: how right the cold-cache notice is, and how
 * many of the files that are edited after a compaction its packet names.
 *
 *   npx tsx evals/handoff.ts TRANSCRIPTS...
 */
import { join, posix } from 'node:path';
import { activityOf, pathNamer } from '../lib/host/activity.ts';
import { SHORT_LIFETIME_MS } from '../lib/host/cache.ts';
import { percent } from '../lib/host/figures.ts';
import { priceList, ratesOf } from '../lib/host/prices.ts';
import { estimateTokens } from '../lib/host/tokens.ts';
import { transcriptsAt } from '../lib/host/transcript-files.ts';
import { contextTokens, MAIN_AGENT, readSteps, type Step } from '../lib/host/transcript.ts';
import { rewritesLargeContext } from '../lib/ledger/advice.ts';
import { cacheStateAfter } from '../lib/ledger/cache-state.ts';
import { adviceSection } from '../lib/ledger/settings.ts';
import { packetOf } from '../lib/memory/packet.ts';
import { progressOf } from '../lib/memory/progress.ts';
import { restorationOf } from '../lib/memory/restoration.ts';
import { loadSettings } from '../lib/repo/settings.ts';
import { cleanEnvironment, scratchFolder } from './speed/timing.ts';

const env = cleanEnvironment();
const repo = { root: scratchFolder(), stateDir: join(scratchFolder(), 'state'), worktree: 'main' };
const prices = priceList();
const { minTokens } = loadSettings(undefined, env).of(adviceSection());
const cold = { notices: 0, right: 0, missUsd: 0, atPromptUsd: 0, coveredUsd: 0 };
const packets = {
  count: 0,
  largest: 0,
  edited: 0,
  named: 0,
  inSummary: 0,
  restored: 0,
  restorationTokens: 0,
};

/** A notice is right when the next request writes at least half of the earlier context again. */
function scoreNotices(steps: Step[]): void {
  let [prompted, noticed] = [false, false];
  let last: Extract<Step, { kind: 'request' }> | undefined;
  steps.forEach((step, place) => {
    if (step.kind === 'compaction') [last, prompted, noticed] = [undefined, false, false];
    if (step.kind === 'prompt') {
      const state = cacheStateAfter(steps.slice(0, place));
      prompted = true;
      noticed ||= !!state && rewritesLargeContext(state, step.at, minTokens);
    }
    if (step.kind !== 'request') return;
    if (last && last.id !== step.id) {
      const before = Math.min(contextTokens(last.usage), contextTokens(step.usage));
      const missed = Math.max(0, before - step.usage.cacheRead);
      const rates = ratesOf(prices, step.model, step.usage);
      const usd = rates && step.at - last.at > SHORT_LIFETIME_MS ? missed * (rates.fresh - rates.cached) : 0;
      cold.missUsd += usd;
      cold.atPromptUsd += prompted ? usd : 0;
      cold.coveredUsd += noticed ? usd : 0;
      cold.notices += Number(noticed);
      cold.right += Number(noticed && missed >= before / 2);
    }
    [last, prompted, noticed] = [step, false, false];
  });
}

function scorePackets(steps: Step[], session: string, file: string): void {
  const nameOf = pathNamer(env);
  const pathsOf = (some: Step[], actions: string[]): string[] =>
    some.flatMap((step) =>
      step.kind === 'call' && actions.includes(activityOf(step).action)
        ? activityOf(step).paths.map((path) => nameOf(path, step.cwd))
        : [],
    );
  steps.forEach((step, place) => {
    if (step.kind !== 'summary') return;
    const end = steps.findIndex((later, at) => at > place && later.kind === 'compaction');
    const touched = new Set(pathsOf(steps.slice(0, place), ['read', 'edit']));
    const edited = [...new Set(pathsOf(steps.slice(place, end < 0 ? undefined : end), ['edit']))].filter(
      (path) => touched.has(path),
    );
    const situation = { repo, env, now: step.at };
    const packet =
      packetOf(
        'Handoff from the previous conversation:',
        progressOf(steps.slice(0, place), session, situation),
      ) ?? '';
    const restoration =
      restorationOf({ session_id: session, transcript_path: file, compact_summary: step.text }, situation) ??
      '';
    const names = (text: string) =>
      edited.filter((path) => text.split(/[^\w.-]+/).includes(posix.basename(path))).length;
    packets.count++;
    packets.largest = Math.max(packets.largest, estimateTokens(packet));
    packets.edited += edited.length;
    packets.named += names(packet);
    packets.inSummary += names(step.text);
    packets.restored += names(`${step.text} ${restoration}`);
    packets.restorationTokens += estimateTokens(restoration);
  });
}

for (const { session, files } of transcriptsAt(process.argv.slice(2), '.')) {
  const steps = [...readSteps(files[0]!)];
  scoreNotices(steps.filter(({ agent }) => agent === MAIN_AGENT));
  scorePackets(steps, session, files[0]!);
}

const share = (part: number, whole: number): string =>
  `${percent(part / whole)} (${Math.round(part)} of ${Math.round(whole)})`;
console.log(`Notices that were right: ${share(cold.right, cold.notices)}
Dollars of misses after a pause of over five minutes that had a notice: ${share(cold.coveredUsd, cold.missUsd)}
  of those that followed a prompt, not a wait inside a turn: ${share(cold.coveredUsd, cold.atPromptUsd)}
${packets.count} compactions; the largest packet had ${packets.largest} tokens, the mean restoration ${Math.round(packets.restorationTokens / packets.count)}
Files touched before and edited after, named by
  the packet: ${share(packets.named, packets.edited)}
  the client's summary: ${share(packets.inSummary, packets.edited)}
  the summary and the restoration: ${share(packets.restored, packets.edited)}`);
