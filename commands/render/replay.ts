import { inline } from '../../lib/host/block.ts';
import { counted, dollars, percent } from '../../lib/host/figures.ts';
import type { ReplayReport } from '../../lib/ledger/replay/replay.ts';
import { columns } from './columns.ts';
import { BILL_HEAD, billRow, featureLines, hintLines, money, spendingLines } from './savings.ts';

export function renderReplay(report: ReplayReport): string {
  const { conversations, netSavedRangeUsd, featureRangesUsd, shortlists, withoutHistory, errors } = report;
  const range = (ends: number[]): string => ends.map(dollars).join(' to ');
  const { searches, given, held } = shortlists;
  return [
    `Skimline would have saved about ${money(report.netSavedUsd, report)}, net (${range(netSavedRangeUsd)}).`,
    '',
    ...columns([BILL_HEAD, billRow(counted(conversations, 'conversation'), report)]),
    ...featureLines(report, ['~range', (feature) => range(featureRangesUsd[feature]!)]),
    ...hintLines(report),
    `The agent searched for a file after ${counted(searches, 'prompt')}. Skimline had a shortlist for ${given}` +
      (given > 0 ? `, and ${held} held the file (${percent(held / given)}).` : '.'),
    '',
    ...spendingLines(report),
    '',
    `Assumptions (~ marks estimates; sizes in characters; API list prices of ${report.pricesDate}):`,
    ...report.assumptions.map((assumption) => `- ${assumption}`),
    ...(withoutHistory > 0
      ? [
          `- ${counted(withoutHistory, 'conversation')} ran without an earlier commit, and so without an index.`,
        ]
      : []),
    ...Object.entries(errors).map(([error, count]) => `Failed ${counted(count, 'time')}: ${inline(error)}`),
  ].join('\n');
}
