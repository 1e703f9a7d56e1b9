import { ratesOf, type PriceList } from '../host/prices.ts';
import { contextTokens, MAIN_AGENT } from '../host/transcript.ts';
import { Context } from './context.ts';
import type { EntryOf } from './entries.ts';
import type { Effect, Settled } from './settle.ts';
import { addTo, dayOf, noTotals, type Totals } from './totals.ts';

/** A prompt, and all requests up to the next. */
export interface Turn {
  /** From 1. */
  number: number;
  at: number;
  requests: number;
  contextTokens: number;
  costUsd: number;
  cacheMissUsd: number;
  largestResult?: { tool: string; path?: string; chars: number };
}

/** One conversation's money. */
export interface Account {
  startedAt: number;
  /** Whether Skimline ran in it. */
  active: boolean;
  /** Present when a holdout ran. */
  heldOut?: boolean;
  days: Record<string, Totals>;
  costliestTurns: Turn[];
  /** The files whose reads were largest. */
  files: { path: string; reads: number; chars: number }[];
}

const KEPT_TURNS = 5;
const KEPT_FILES = 100;
/** About 500 lines of code. */
const LARGE_READ_CHARS = 20_000;
const LONG_OUTPUT_CHARS = 5000;

function kindOfResult(call: EntryOf<'call'> | undefined, chars: number): string {
  if (call?.action === 'read') return call.whole && chars > LARGE_READ_CHARS ? 'largeReads' : 'other';
  const isOutput = call?.tool === 'Bash' || call?.action === 'search';
  return isOutput && chars > LONG_OUTPUT_CHARS ? 'longOutput' : 'other';
}

function feel({ feature, counts, turnOutput }: Effect, context: Context, totals: Totals): void {
  const { keptOutChars = 0, addedChars = 0, followUpChars = 0, extraTurns = 0 } = counts;
  context.carry('gain', feature, Math.max(0, keptOutChars));
  context.carry('cost', feature, addedChars + followUpChars + Math.max(0, -keptOutChars));
  addTo(totals.features, { [feature]: { ...counts, ...context.extraTurns(extraTurns, turnOutput) } });
}

/** `foreign` holds the requests that this conversation only copied from another, as a fork does. */
export function accountOf(
  entries: readonly Settled[],
  prices: PriceList,
  foreign?: ReadonlySet<string>,
): Account {
  const account: Account = { startedAt: 0, active: false, days: {}, costliestTurns: [], files: [] };
  const contexts = new Map<string, Context>();
  const calls = new Map<string, EntryOf<'call'>>();
  const files = new Map<string, Account['files'][number]>();
  const turns: Turn[] = [];
  const totalsAt = (at: number): Totals => (account.days[dayOf(at)] ??= noTotals());
  const turnAt = (at: number): Turn => turns.findLast((turn) => turn.at <= at) ?? turns[0] ?? startTurn(at);

  function startTurn(at: number): Turn {
    turns.push({ number: turns.length + 1, at, requests: 0, contextTokens: 0, costUsd: 0, cacheMissUsd: 0 });
    return turns.at(-1)!;
  }

  function request(entry: EntryOf<'request'>, context: Context): void {
    const totals = context.request(entry, ratesOf(prices, entry.model, entry.usage));
    if (foreign?.has(entry.id)) return;
    account.startedAt ||= entry.at;
    const turn = turnAt(entry.at);
    addTo(totalsAt(entry.at), { ...totals, prompts: turn.requests === 0 ? 1 : 0 });
    if (entry.agent !== MAIN_AGENT) addTo(totalsAt(entry.at).subagentUsage, entry.usage);
    addTo(turn, { requests: 1, costUsd: totals.costUsd, cacheMissUsd: totals.causes.cacheMisses });
    turn.contextTokens = Math.max(turn.contextTokens, contextTokens(entry.usage));
  }

  function result({ id, at, chars, failed }: EntryOf<'result'>, context: Context): void {
    const call = calls.get(id);
    context.carry('result', kindOfResult(call, chars), chars);
    if (!call || foreign?.has(call.request)) return;
    const [path] = call.paths;
    const turn = turnAt(at);
    if (chars > (turn.largestResult?.chars ?? 0)) turn.largestResult = { tool: call.tool, path, chars };
    if (call.action === 'read' && path && !failed)
      files.set(path, addTo(files.get(path) ?? { path, reads: 0, chars: 0 }, { reads: 1, chars }));
  }

  for (const entry of entries) {
    const context = contexts.get(entry.agent) ?? new Context();
    contexts.set(entry.agent, context);
    if (entry.kind === 'request') request(entry, context);
    else if (entry.kind === 'call') calls.set(entry.id, entry);
    else if (entry.kind === 'result') result(entry, context);
    else if (entry.kind === 'effect') feel(entry, context, totalsAt(entry.at));
    else if (entry.kind === 'compaction') context.compact();
    else if (entry.kind === 'prompt' && entry.agent === MAIN_AGENT) startTurn(entry.at);
    else if (entry.kind === 'mark') account.heldOut ??= entry.heldOut;
    account.active ||= entry.kind === 'mark' || entry.kind === 'effect';
  }
  account.costliestTurns = turns
    .filter(({ requests }) => requests > 0)
    .sort((a, b) => b.costUsd - a.costUsd)
    .slice(0, KEPT_TURNS);
  account.files = [...files.values()].sort((a, b) => b.chars - a.chars).slice(0, KEPT_FILES);
  return account;
}
