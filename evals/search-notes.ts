/**
 * Replays search notes on real conversations. `replay` charges for every note and assumes that none spares a turn, so
 * this also credits each turn that did nothing but read a definition which the note had just given.
 * Usage: tsx evals/search-notes.ts [--half tuning|held-out] CHECKOUT TRANSCRIPTS
 */
import { parseArgs } from 'node:util';
import { activityOf } from '../lib/host/activity.ts';
import { priceList, ratesOf } from '../lib/host/prices.ts';
import { contextTokens, type Step, type StepOf } from '../lib/host/transcript.ts';
import { editedLines, observe, stepsAfter, type Use } from './views/observe.ts';

/** Agents start a Read a little above what they are after. */
const LEAD_LINES = 20;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { half: { type: 'string', default: 'held-out' } },
});
const [checkout = '.', transcripts = '.'] = positionals;
const { report, uses, conversations } = await observe({
  feature: 'searchNotes',
  checkout,
  transcripts,
  half: values.half,
  history: true,
});

/** A ranged read that starts at the definition, and of which nothing else is edited later. */
function isAnswered(call: StepOf<'call'>, { outcome: { source }, text }: Use, later: Step[]): boolean {
  const { action, paths, lines } = activityOf(call);
  if (!source || action !== 'read' || !lines || !paths[0]?.endsWith(source.path)) return false;
  const [first, last] = source.lines;
  const editsBeside = editedLines(later, source.path, text).some(
    ([start, end]) => start >= lines[0] && start <= lines[1] && (start < first || end > last),
  );
  return lines[0] >= first - LEAD_LINES && lines[0] <= last && !editsBeside;
}

const prices = priceList();
const addedChars = [...uses.values()].reduce((sum, { outcome }) => sum + (outcome.context?.length ?? 0), 0);
const usdPerChar = -report.netSavedUsd / addedChars;
const spared = new Map<string, number>();
for (const steps of conversations) {
  steps.forEach((step, at) => {
    const use = step.kind === 'result' && uses.get(step.id);
    if (!use || !use.outcome.source) return;
    const own = steps.find((other) => other.kind === 'call' && other.id === step.id) as StepOf<'call'>;
    const later = stepsAfter(steps, at);
    const next = later.find(
      (other): other is StepOf<'request'> => other.kind === 'request' && other.id !== own.request,
    );
    const calls = later.filter(
      (other): other is StepOf<'call'> => other.kind === 'call' && other.request === next?.id,
    );
    const rates = next && ratesOf(prices, next.model, next.usage);
    if (!rates || calls.length !== 1 || !isAnswered(calls[0]!, use, later)) return;
    const read = later.find(
      (other): other is StepOf<'result'> => other.kind === 'result' && other.id === calls[0]!.id,
    );
    const turnUsd = contextTokens(next.usage) * rates.cached + next.usage.output * rates.output;
    spared.set(next.id, turnUsd + (read?.text.length ?? 0) * usdPerChar);
  });
}

const sparedUsd = [...spared.values()].reduce((sum, usd) => sum + usd, 0);
console.log({
  conversations: report.conversations,
  notes: uses.size,
  notesWithSource: [...uses.values()].filter(({ outcome }) => outcome.source).length,
  turnsSpared: spared.size,
  billUsd: report.costUsd.toFixed(2),
  costUsd: (-report.netSavedUsd).toFixed(2),
  netSavedUsd: (sparedUsd + report.netSavedUsd).toFixed(2),
  errors: report.errors,
});
