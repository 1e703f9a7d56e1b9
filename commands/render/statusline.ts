import { compact, dollars, duration } from '../../lib/host/figures.ts';
import type { PriceList } from '../../lib/host/prices.ts';
import { coldAt, nextRates, type CacheState } from '../../lib/ledger/cache-state.ts';
import type { Summary } from '../../lib/ledger/report.ts';
import { netPhrase } from '../../lib/ledger/summary-line.ts';

function cacheParts(cache: CacheState, prices: PriceList, now: number): string[] {
  const left = coldAt(cache) - now;
  const rates = nextRates(cache, prices);
  return [
    `context ${compact(cache.contextTokens)}`,
    `next turn ${rates ? dollars(cache.contextTokens * (left > 0 ? rates.warm : rates.cold)) : 'unpriced'}`,
    left > 0 ? `cache cold in ${duration(left)}` : 'cache cold',
  ];
}

export function renderStatusLine(
  summary: Summary,
  cache: CacheState | undefined,
  prices: PriceList,
  now: number,
): string {
  const saving = summary.features.length > 0 ? `Skimline ${netPhrase(summary)}` : 'Skimline';
  return [saving, ...(cache ? cacheParts(cache, prices, now) : [])].join(' · ');
}
