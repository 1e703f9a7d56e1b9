import { h, type ComponentChild } from 'preact';
import { inline } from '../../../lib/host/block.ts';
import { compact, counted, dollars, percent } from '../../../lib/host/figures.ts';
import type { IndexStatus } from '../../../lib/index/status.ts';
import type { Turn } from '../../../lib/ledger/account.ts';
import type { ReplayReport } from '../../../lib/ledger/replay/replay.ts';
import type { Report } from '../../../lib/ledger/report.ts';
import { dayOf, type Cause } from '../../../lib/ledger/totals.ts';
import { renderIndexStatus } from '../index-status.ts';
import { CAUSES, WASTE } from '../ledger-words.ts';
import { holdoutLine, money, unpricedLine } from '../savings.ts';
import { card, chart, faint, figure, table } from './parts.ts';

export type Shown = Report & Partial<ReplayReport>;

export function figures(report: Shown): ComponentChild {
  const { costUsd, netSavedUsd, netSavedRangeUsd, savedShare, features, coldRestarts } = report;
  const hints = features.reduce((sum, { counts }) => sum + counts.hints, 0);
  const followed = features.reduce((sum, { counts }) => sum + counts.hintsFollowed, 0);
  const range = netSavedRangeUsd ? `; ${netSavedRangeUsd.map(dollars).join(' to ')}` : '';
  return h('dl', { class: 'figures' }, [
    figure('Net saved, estimated', money(netSavedUsd, report), `${percent(savedShare)} of the bill${range}`),
    figure('Bill, measured', money(costUsd, report), counted(report.conversations, 'conversation')),
    figure(
      'Hint hit rate',
      hints > 0 ? percent(followed / hints) : 'none',
      `a file was opened after ${followed} of ${hints}`,
    ),
    figure(
      'Cold restarts',
      money(coldRestarts.costUsd, report),
      `handoffs could have avoided about ${dollars(coldRestarts.handoffSavesUsd)}`,
    ),
  ]);
}

const DAY_MS = 24 * 60 * 60 * 1000;
const MAX_CHART_DAYS = 3 * 365;

/** Days without a conversation are filled in, so that the axis is true to time. */
function runningNet({ days }: Report): [string, number][] {
  const net = new Map(days.map(({ day, netSavedUsd }) => [day, netSavedUsd]));
  const last = Date.parse(days.at(-1)?.day ?? '');
  for (
    let at = Math.max(Date.parse(days[0]?.day ?? ''), last - MAX_CHART_DAYS * DAY_MS);
    at < last;
    at += DAY_MS
  ) {
    const day = new Date(at).toISOString().slice(0, 10);
    net.set(day, net.get(day) ?? 0);
  }
  let sum = 0;
  return [...net.keys()].sort().map((day) => [day, (sum += net.get(day)!)]);
}

function turnRow({
  number,
  requests,
  contextTokens,
  costUsd,
  cacheMissUsd,
  largestResult: result,
}: Turn): ComponentChild[] {
  const largest =
    result &&
    faint(
      inline(`Largest result: ${result.tool} ${result.path ?? ''} (${compact(result.chars)} characters)`),
    );
  return [
    [`Turn ${number}, ${counted(requests, 'request')}`, largest],
    compact(contextTokens),
    dollars(cacheMissUsd),
    dollars(costUsd),
  ];
}

function conversations({ costliestConversations }: Report): ComponentChild {
  if (costliestConversations.length === 0) return faint('Nothing yet.');
  return costliestConversations.map(({ session, startedAt, costUsd, netSavedUsd, turns }) => {
    const facts = ` · ${dayOf(startedAt)} · ${inline(session.slice(0, 8))} · net ${dollars(netSavedUsd)}`;
    const summary = h('summary', null, h('strong', null, dollars(costUsd)), facts);
    return h(
      'details',
      null,
      summary,
      table(['Costliest turns', 'Context', 'Misses', 'Cost'], turns.map(turnRow)),
    );
  });
}

export function cards(report: Shown, index: IndexStatus | undefined): ComponentChild[] {
  const { causes, features, avoidable, mostRead, shortlists, holdout, assumptions = [] } = report;
  const byCause = Object.entries(causes).sort((a, b) => b[1] - a[1]);
  const featureRows = features.map(({ feature, counts, estimated: { gainUsd, costUsd, netUsd } }) => [
    inline(feature),
    compact(counts.uses),
    ...[gainUsd, costUsd, netUsd].map((usd) => money(usd, report)),
  ]);
  const wasteRows = avoidable
    .slice(0, 3)
    .map(({ kind, costUsd }) => [
      [WASTE[kind].name, faint(WASTE[kind].advice.replaceAll('`', ''))],
      dollars(costUsd),
    ]);
  const notes = [
    `Dollars are API list prices of ${report.pricesDate}. Hints are booked as cost only.`,
    unpricedLine(report),
    shortlists &&
      `The agent searched after ${counted(shortlists.searches, 'prompt')}; ${shortlists.given} had a shortlist, and ${shortlists.held} held the file.`,
    holdout && holdoutLine(holdout),
    ...assumptions,
  ];
  return [
    card('Net savings over time, running total', chart('line', runningNet(report))),
    card(
      'Cost by cause',
      chart(
        'bar',
        byCause.map(([cause, usd]) => [CAUSES[cause as Cause], usd]),
      ),
    ),
    card('By feature, estimated', table(['Feature', 'Uses', 'Gain', 'Cost', 'Net'], featureRows)),
    card('Largest avoidable costs', table(['What, and what to do', 'Cost'], wasteRows)),
    card('Costliest conversations', conversations(report)),
    card(
      'Most-read files',
      table(
        ['File', 'Reads', 'Characters'],
        mostRead.map(({ path, reads, chars }) => [inline(path), reads, compact(chars)]),
      ),
    ),
    card(
      'Index health',
      index
        ? h('pre', null, renderIndexStatus(index))
        : faint('There is no index yet. "skimline index" builds it.'),
    ),
    card(
      'How to read this',
      notes.map((note) => note && faint(note)),
    ),
  ];
}
