import { PRICES_DATE } from '../host/prices.ts';
import type { Account, Turn } from './account.ts';
import { compareArms, type Comparison } from './comparison.ts';
import type { Counts } from './settle.ts';
import { addTo, dayOf, netUsd, noTotals, sumOf, type Totals, type Waste, type Worth } from './totals.ts';

export interface FeatureReport {
  feature: string;
  counts: Counts;
  /** Worked out from the counts, at three characters a token. */
  estimated: Worth & { netTokens: number; netUsd: number };
}

export interface Summary extends Omit<Totals, 'features' | 'waste'> {
  netSavedUsd: number;
  netSavedTokens: number;
  /** Of what the bill would have been without Skimline. */
  savedShare: number;
  features: FeatureReport[];
  /** Largest first. */
  avoidable: { kind: Waste; costUsd: number }[];
}

export interface Report extends Summary {
  pricesDate: string;
  since?: string;
  conversations: number;
  /** Those in which Skimline ran. */
  activeConversations: number;
  days: ({ day: string } & Pick<
    Summary,
    'requests' | 'usage' | 'costUsd' | 'netSavedUsd' | 'netSavedTokens' | 'unpriced'
  >)[];
  costliestConversations: {
    session: string;
    startedAt: number;
    requests: number;
    costUsd: number;
    netSavedUsd: number;
    turns: Turn[];
  }[];
  mostRead: Account['files'];
  holdout?: Comparison;
}

export interface SessionAccount {
  session: string;
  account: Account;
}

const KEPT_CONVERSATIONS = 25;
const KEPT_FILES = 20;

function featureReport(feature: string, sums: Partial<Counts & Worth>): FeatureReport {
  const { gainTokens = 0, gainUsd = 0, costTokens = 0, costUsd = 0, ...counted } = sums;
  const none = { uses: 0, keptOutChars: 0, addedChars: 0, followUpChars: 0, extraTurns: 0, dropped: 0 };
  return {
    feature,
    counts: { ...none, hints: 0, hintsFollowed: 0, ...counted },
    estimated: {
      gainTokens: Math.round(gainTokens),
      gainUsd,
      costTokens: Math.round(costTokens),
      costUsd,
      netTokens: Math.round(gainTokens) - Math.round(costTokens),
      netUsd: gainUsd - costUsd,
    },
  };
}

export function summaryOf(totals: Totals): Summary {
  const { features: sums, waste, ...measured } = totals;
  const features = Object.entries(sums)
    .map(([feature, each]) => featureReport(feature, each))
    .sort((a, b) => b.estimated.netUsd - a.estimated.netUsd);
  const netSavedUsd = netUsd(totals);
  return {
    ...measured,
    netSavedUsd,
    netSavedTokens: features.reduce((sum, { estimated }) => sum + estimated.netTokens, 0),
    savedShare: totals.costUsd > 0 ? netSavedUsd / (totals.costUsd + Math.max(0, netSavedUsd)) : 0,
    features,
    avoidable: Object.entries(waste)
      .map(([kind, costUsd]) => ({ kind: kind as Waste, costUsd }))
      .filter(({ costUsd }) => costUsd > 0)
      .sort((a, b) => b.costUsd - a.costUsd),
  };
}

function mostRead(accounts: readonly Account[]): Account['files'] {
  const files = new Map<string, Account['files'][number]>();
  for (const { path, reads, chars } of accounts.flatMap((account) => account.files))
    files.set(path, addTo(files.get(path) ?? { path, reads: 0, chars: 0 }, { reads, chars }));
  return [...files.values()].sort((a, b) => b.chars - a.chars).slice(0, KEPT_FILES);
}

/** `since` is the first day to count. */
export function reportOf(all: readonly SessionAccount[], since?: string): Report {
  const days = new Map<string, Totals>();
  const conversations = all.flatMap(({ session, account }) => {
    const counted = Object.entries(account.days).filter(([day]) => day >= (since ?? ''));
    for (const [day, totals] of counted) days.set(day, addTo(days.get(day) ?? noTotals(), totals));
    const totals = counted.length === 1 ? counted[0]![1] : sumOf(counted.map(([, each]) => each));
    return counted.length > 0 ? { session, account, totals } : [];
  });
  const arm = (heldOut: boolean): number[] =>
    conversations.flatMap(({ account, totals }) =>
      account.heldOut === heldOut && Object.keys(totals.unpriced).length === 0 ? totals.costUsd : [],
    );
  return {
    pricesDate: PRICES_DATE,
    since,
    conversations: conversations.length,
    activeConversations: conversations.filter(({ account }) => account.active).length,
    ...summaryOf(sumOf(days.values())),
    days: [...days.keys()].sort().map((day) => {
      const { requests, usage, costUsd, netSavedUsd, netSavedTokens, unpriced } = summaryOf(days.get(day)!);
      return { day, requests, usage, costUsd, netSavedUsd, netSavedTokens, unpriced };
    }),
    costliestConversations: conversations
      .toSorted((a, b) => b.totals.costUsd - a.totals.costUsd)
      .slice(0, KEPT_CONVERSATIONS)
      .map(({ session, account, totals }) => ({
        session,
        startedAt: account.startedAt,
        requests: totals.requests,
        costUsd: totals.costUsd,
        netSavedUsd: netUsd(totals),
        turns: account.costliestTurns.filter(({ at }) => !since || dayOf(at) >= since),
      })),
    mostRead: mostRead(conversations.map(({ account }) => account)),
    holdout: compareArms(arm(false), arm(true)),
  };
}
