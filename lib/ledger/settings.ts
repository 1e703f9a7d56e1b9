import * as v from 'valibot';
import { pricesSection } from '../host/prices.ts';
import { setting, type Section } from '../repo/settings.ts';
import { holdoutSection } from './holdout.ts';

export function ledgerSection(): Section<{ enabled: boolean; summary: boolean }> {
  return {
    name: 'ledger',
    schema: v.object({
      enabled: setting(v.boolean(), true, 'Keep the books on what Skimline saves and costs.'),
      summary: setting(v.boolean(), true, 'Show one line about the last conversation when a new one starts.'),
    }),
  };
}

export function adviceSection(): Section<{ enabled: boolean; hold: boolean; minTokens: number }> {
  return {
    name: 'advice',
    schema: v.object({
      enabled: setting(
        v.boolean(),
        true,
        'Say when a prompt is about to write a large context to the cache again.',
      ),
      hold: setting(v.boolean(), false, 'Also hold that prompt, once. Only in the terminal interface.'),
      minTokens: setting(v.pipe(v.number(), v.minValue(0)), 30_000, 'The smallest context to speak about.'),
    }),
  };
}

export const sections: Section[] = /* @__PURE__ */ (() => [
  ledgerSection(),
  holdoutSection(),
  adviceSection(),
  pricesSection(),
])();
