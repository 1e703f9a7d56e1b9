import { statSync } from 'node:fs';
import { join } from 'node:path';
import { compact, dollars, percent } from '../host/figures.ts';
import type { Situation } from '../host/intervention.ts';
import { priceList } from '../host/prices.ts';
import { accountOf } from './account.ts';
import { lastSession, ledgerName } from './book.ts';
import { settledEntries, type Records } from './read.ts';
import { summaryOf, type Summary } from './report.ts';
import { sumOf } from './totals.ts';

/** A longer ledger would hold up the start of a conversation. */
const MAX_LEDGER_BYTES = 512 * 1024;

export function conversationSummary(
  records: Records,
  { env, settings }: Pick<Situation, 'env' | 'settings'>,
): Summary {
  return summaryOf(sumOf(Object.values(accountOf(settledEntries(records, env), priceList(settings)).days)));
}

/** "saved about $0.12 (3.1%)", or "cost about ..." when the net is below zero. */
export function netPhrase({ netSavedUsd, netSavedTokens, savedShare, unpriced }: Summary): string {
  const isPriced = Object.keys(unpriced).length === 0;
  const amount = isPriced
    ? `${dollars(Math.abs(netSavedUsd))} (${percent(Math.abs(savedShare))})`
    : `${compact(Math.abs(netSavedTokens))} tokens`;
  return `${(isPriced ? netSavedUsd : netSavedTokens) < 0 ? 'cost' : 'saved'} about ${amount}`;
}

export function lastConversationLine(situation: Situation): string | undefined {
  const session = lastSession(situation.repo);
  if (!session) return undefined;
  const ledger = join(situation.repo.stateDir, ledgerName(session));
  if ((statSync(ledger, { throwIfNoEntry: false })?.size ?? Infinity) > MAX_LEDGER_BYTES) return undefined;
  const summary = conversationSummary({ session, ledger, files: [] }, situation);
  if (summary.features.length === 0) return undefined;
  return `Skimline ${netPhrase(summary)}, net, in the last conversation. /savings has the details.`;
}
