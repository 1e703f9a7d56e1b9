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

export const sections: Section[] = /* @__PURE__ */ (() => [
  ledgerSection(),
  holdoutSection(),
  pricesSection(),
])();
