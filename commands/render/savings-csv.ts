import { stringify } from 'csv-stringify/sync';
import type { Report } from '../../lib/ledger/report.ts';

const HEAD =
  'day requests input_tokens output_tokens cache_read_tokens cache_write_tokens cost_usd net_saved_tokens net_saved_usd unpriced_tokens';

/** One row a day. No cell holds text from a transcript, so a spreadsheet has nothing to run. */
export function renderCsv({ days }: Report): string {
  const rows = days.map(({ day, requests, usage, costUsd, netSavedTokens, netSavedUsd, unpriced }) => [
    ...[day, requests, usage.input, usage.output, usage.cacheRead, usage.cacheWrite],
    ...[costUsd.toFixed(4), netSavedTokens, netSavedUsd.toFixed(4)],
    Object.values(unpriced).reduce((sum, tokens) => sum + tokens, 0),
  ]);
  return stringify([HEAD.split(' '), ...rows]).trimEnd();
}
