import { PRICES_DATE } from '../host/prices.ts';
import type { Account } from './account.ts';
import { compareArms, type Comparison } from './comparison.ts';
import type { Counts } from './settle.ts';
import type { CostlyConversation, Tally } from './tally.ts';
import { netTokens, netUsd, sumOf, type Totals, type Waste, type Worth } from './totals.ts';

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
  costliestConversations: CostlyConversation[];
  mostRead: Account['files'];
  holdout?: Comparison;
}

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
    netSavedTokens: netTokens(totals),
    savedShare: totals.costUsd > 0 ? netSavedUsd / (totals.costUsd + Math.max(0, netSavedUsd)) : 0,
    features,
    avoidable: Object.entries(waste)
      .map(([kind, costUsd]) => ({ kind: kind as Waste, costUsd }))
      .filter(({ costUsd }) => costUsd > 0)
      .sort((a, b) => b.costUsd - a.costUsd),
  };
}

function dayReport(day: string, totals: Totals): Report['days'][number] {
  const { requests, usage, costUsd, unpriced } = totals;
  return {
    day,
    requests,
    usage,
    costUsd,
    netSavedUsd: netUsd(totals),
    netSavedTokens: netTokens(totals),
    unpriced,
  };
}

/** `since` is the first day that the tally counts. */
export function reportOf(tally: Tally, since?: string): Report {
  const { conversations, activeConversations, days, costliest, files, arms } = tally;
  const inOrder = Object.keys(days).sort();
  return {
    pricesDate: PRICES_DATE,
    since,
    conversations,
    activeConversations,
    ...summaryOf(sumOf(inOrder.map((day) => days[day]!))),
    days: inOrder.map((day) => dayReport(day, days[day]!)),
    costliestConversations: costliest,
    mostRead: files.slice(0, KEPT_FILES),
    holdout: compareArms(arms.withSkimline, arms.heldOut),
  };
}
