import { inline } from '../../lib/host/block.ts';
import { compact, counted, dollars, percent } from '../../lib/host/figures.ts';
import { contextTokens } from '../../lib/host/transcript.ts';
import type { Comparison } from '../../lib/ledger/comparison.ts';
import type { Report, Summary } from '../../lib/ledger/report.ts';
import type { Cause } from '../../lib/ledger/totals.ts';
import { columns } from './columns.ts';
import { CAUSES, WASTE } from './ledger-words.ts';

export interface Savings extends Report {
  /** The conversation that asked. */
  conversation?: Summary;
  /** Conversations that there was no time to read. */
  unreadConversations: number;
}

/** Dollars, unless there are tokens and none of them has a price. */
export function money(usd: number, { costUsd, unpriced }: Summary): string {
  return costUsd === 0 && Object.keys(unpriced).length > 0 ? 'unpriced' : dollars(usd);
}

export function billRow(label: string, summary: Summary): string[] {
  const { usage, costUsd, netSavedTokens, netSavedUsd, savedShare } = summary;
  const tokens = compact(contextTokens(usage) + usage.output);
  return [
    label,
    tokens,
    money(costUsd, summary),
    compact(netSavedTokens),
    money(netSavedUsd, summary),
    percent(savedShare),
  ];
}

export const BILL_HEAD = ['', 'tokens', 'bill', '~net tokens', '~net saved', '~share'];

export function featureLines(
  summary: Summary,
  last?: [title: string, cell: (feature: string) => string],
): string[] {
  if (summary.features.length === 0) return [];
  const head = ['feature', 'uses', 'kept out', 'added', 're-read', 'turns', '~net tokens', '~net saved'];
  const rows = summary.features.map(({ feature, counts, estimated }) => [
    inline(feature),
    ...[counts.uses, counts.keptOutChars, counts.addedChars, counts.followUpChars, counts.extraTurns].map(
      compact,
    ),
    compact(estimated.netTokens),
    money(estimated.netUsd, summary),
    ...(last ? [last[1](feature)] : []),
  ]);
  return ['', ...columns([last ? [...head, last[0]] : head, ...rows])];
}

export function hintLines({ features }: Summary): string[] {
  const sum = (count: 'hints' | 'hintsFollowed' | 'dropped'): number =>
    features.reduce((total, { counts }) => total + counts[count], 0);
  const [hints, followed, dropped] = [sum('hints'), sum('hintsFollowed'), sum('dropped')];
  return [
    hints > 0 &&
      `A suggested file was opened after ${followed} of ${counted(hints, 'hint')}. Hints are booked as cost only.`,
    dropped > 0 && `The client did not use ${counted(dropped, 'replacement')}; nothing is claimed for those.`,
  ].filter((line) => line !== false);
}

export function unpricedLine({ unpriced }: Summary): string | undefined {
  const models = Object.entries(unpriced).map(
    ([model, tokens]) => `${inline(model)} (${compact(tokens)} tokens)`,
  );
  return models.length > 0
    ? `Unpriced, and in no dollar figure: ${models.join(', ')}. Set prices.models.`
    : undefined;
}

export function spendingLines(summary: Summary): string[] {
  const { causes, costUsd, avoidable, coldRestarts } = summary;
  const unpricedLines = [unpricedLine(summary) ?? []].flat();
  if (costUsd === 0) return unpricedLines;
  const parts = Object.entries(causes)
    .sort((a, b) => b[1] - a[1])
    .map(([cause, usd]) => `${CAUSES[cause as Cause]} ${percent(usd / costUsd)}`);
  const top = avoidable
    .slice(0, 3)
    .map(({ kind, costUsd: usd }) => `  ${dollars(usd)}  ${WASTE[kind].name}: ${WASTE[kind].advice}`);
  const { count, costUsd: coldUsd, handoffSavesUsd } = coldRestarts;
  const cold = `${counted(count, 'cold restart')} cost ${dollars(coldUsd)}; handoffs could have avoided ~${dollars(handoffSavesUsd)} (not counted above).`;
  return [
    `Where it went: ${parts.join(', ')}`,
    ...(top.length > 0 ? ['Largest avoidable costs:', ...top] : []),
    ...(count > 0 ? [cold] : []),
    ...unpricedLines,
  ];
}

export function holdoutLine(holdout: Comparison): string {
  const sizes = `Holdout, ${holdout.withSkimline} with Skimline and ${holdout.heldOut} without`;
  if (!holdout.enoughData) return `${sizes}: too little data (${holdout.needed} of each are needed).`;
  const [low, high] = holdout.interval.map(dollars);
  return `${sizes}: Skimline changed the cost of a conversation by ${dollars(holdout.differenceUsd)} (95%: ${low} to ${high}).`;
}

export function renderSavings(savings: Savings): string {
  const { conversation, conversations, activeConversations, since, holdout, unreadConversations } = savings;
  if (conversations + unreadConversations === 0)
    return `No conversations found${since ? ` since ${since}` : ' yet'}.`;
  const here = (name: string): string =>
    money(
      conversation!.features.find(({ feature }) => feature === name)?.estimated.netUsd ?? 0,
      conversation!,
    );
  return [
    `Skimline ran in ${activeConversations} of ${counted(conversations, 'conversation')}.`,
    ...(unreadConversations > 0 ? [`${unreadConversations} more are not read yet. Ask again to go on.`] : []),
    '',
    ...columns([
      BILL_HEAD,
      ...(conversation ? [billRow('This conversation', conversation)] : []),
      billRow(`Since ${since ?? savings.days[0]?.day ?? 'the start'}`, savings),
    ]),
    ...featureLines(savings, conversation && ['~here', here]),
    ...hintLines(savings),
    ...(holdout ? [holdoutLine(holdout)] : []),
    '',
    ...spendingLines(savings),
    `~ estimated; the rest is measured, with sizes in characters. API list prices of ${savings.pricesDate}.`,
  ].join('\n');
}
