/**
 * Replays outlines on real conversations: what they save, and how often later edits lie in what was shown.
 * Usage: tsx evals/outlines.ts [--half tuning|held-out] CHECKOUT TRANSCRIPTS
 */
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { parseArgs } from 'node:util';
import { fieldsOf, stringOf } from '../lib/host/transcript.ts';
import { editedLines, observe, stepsAfter } from './views/observe.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { half: { type: 'string', default: 'held-out' } },
});
const [checkout = '.', transcripts = '.'] = positionals;
const { report, uses, conversations } = await observe({
  feature: 'outlines',
  checkout,
  transcripts,
  half: values.half,
  history: false,
});

/** As today's client numbers a Read. The recorded one padded its numbers, which would flatter the outline. */
function tokensOfRead(text: string): number {
  return countTokens(
    text
      .split('\n')
      .map((line, at) => `${at + 1}\t${line}`)
      .join('\n'),
    { disallowedSpecial: new Set() },
  );
}

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
const sum = { reads: 0, readChars: 0, outlinedChars: 0, before: 0, after: 0, edits: 0, editsShown: 0 };
for (const steps of conversations) {
  const reads = new Set(
    steps.flatMap((step) => (step.kind === 'call' && step.tool === 'Read' ? step.id : [])),
  );
  steps.forEach((step, at) => {
    if (step.kind !== 'result' || !reads.has(step.id)) return;
    sum.readChars += step.text.length;
    const use = uses.get(step.id);
    const { output, path, shown = [] } = use?.outcome.replacement ?? {};
    if (!use || !path) return;
    sum.reads++;
    sum.outlinedChars += step.text.length;
    sum.before += tokensOfRead(step.failed ? step.text : use.text);
    sum.after += tokensOfRead(stringOf(fieldsOf(fieldsOf(output).file).content));
    for (const [start, end] of editedLines(stepsAfter(steps, at), path, use.text)) {
      sum.edits++;
      if (shown.some(([first, last]) => first <= start && end <= last)) sum.editsShown++;
    }
  });
}

console.log({
  conversations: report.conversations,
  outlinedReads: sum.reads,
  shareOfReadOutput: percent(sum.outlinedChars / sum.readChars),
  fewerTokens: percent(1 - sum.after / sum.before),
  editsInShownText: `${percent(sum.editsShown / sum.edits)} of ${sum.edits}`,
  billUsd: report.costUsd.toFixed(2),
  netSavedUsd: report.netSavedUsd.toFixed(2),
  netSavedRangeUsd: report.netSavedRangeUsd.map((usd) => usd.toFixed(2)),
  errors: report.errors,
});
