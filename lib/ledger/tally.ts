import type { Account, Turn } from './account.ts';
import { addTo, dayOf, netUsd, noTotals, sumOf, type Totals } from './totals.ts';

export interface SessionAccount {
  session: string;
  account: Account;
}

export interface CostlyConversation {
  session: string;
  startedAt: number;
  requests: number;
  costUsd: number;
  netSavedUsd: number;
  turns: Turn[];
}

/** All that a report needs of many conversations. More can be added to it later. */
export interface Tally {
  conversations: number;
  activeConversations: number;
  days: Record<string, Totals>;
  costliest: CostlyConversation[];
  files: Account['files'];
  /** The cost of each conversation that took part in a holdout. */
  arms: { withSkimline: number[]; heldOut: number[] };
}

const KEPT_CONVERSATIONS = 25;

function noTally(): Tally {
  const arms = { withSkimline: [], heldOut: [] };
  return { conversations: 0, activeConversations: 0, days: {}, costliest: [], files: [], arms };
}

/** `since` is the first day to count. `tally` is added to in place. */
export function tallyOf(accounts: readonly SessionAccount[], since = '', tally = noTally()): Tally {
  const files = new Map(tally.files.map((file) => [file.path, file]));
  for (const { session, account } of accounts) {
    const days = Object.entries(account.days).filter(([day]) => day >= since);
    if (days.length === 0) continue;
    for (const [day, totals] of days) addTo((tally.days[day] ??= noTotals()), totals);
    const totals = days.length === 1 ? days[0]![1] : sumOf(days.map(([, each]) => each));
    const { requests, costUsd, unpriced } = totals;
    const { startedAt, active, heldOut, costliestTurns } = account;
    tally.conversations++;
    tally.activeConversations += Number(active);
    const turns = since ? costliestTurns.filter(({ at }) => dayOf(at) >= since) : costliestTurns;
    tally.costliest.push({ session, startedAt, requests, costUsd, netSavedUsd: netUsd(totals), turns });
    if (heldOut !== undefined && Object.keys(unpriced).length === 0)
      tally.arms[heldOut ? 'heldOut' : 'withSkimline'].push(costUsd);
    for (const { path, reads, chars } of account.files) {
      const known = files.get(path);
      files.set(path, { path, reads: reads + (known?.reads ?? 0), chars: chars + (known?.chars ?? 0) });
    }
  }
  tally.costliest = tally.costliest.sort((a, b) => b.costUsd - a.costUsd).slice(0, KEPT_CONVERSATIONS);
  tally.files = [...files.values()].sort((a, b) => b.chars - a.chars);
  return tally;
}
