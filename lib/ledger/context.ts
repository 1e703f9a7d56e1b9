import { HANDOFF_TOKENS, lifetimeAfter, REREAD_TOKENS, SHORT_LIFETIME_MS } from '../host/cache.ts';
import type { Rates } from '../host/prices.ts';
import { contextTokens } from '../host/transcript.ts';
import type { EntryOf } from './entries.ts';
import { addTo, noTotals, type Totals } from './totals.ts';

/** Growth of the context after large reads gives 2.84 characters a token; 3 claims a little less. */
const CHARS_PER_TOKEN = 3;
/** The least that the model writes to call a tool. */
const TURN_OUTPUT_TOKENS = 100;
/** About what the client sends before any instruction file, plugin or MCP server is added. */
const BARE_OPENING_TOKENS = 20_000;
const LONG_CONTEXT_TOKENS = 100_000;
/** A smaller rewrite is the normal churn at the end of a context, not a restart. */
const RESTART_TOKENS = 10_000;
/** A context that shrinks to less than this share was cleared of old results or rewound. */
const SHRUNK = 0.9;

/** Tokens that ride along with every request. */
interface Load {
  side: 'gain' | 'cost' | 'result';
  /** The feature, or the kind of result. */
  name: string;
  sent: number;
  /** Not yet part of any request. */
  waiting: number;
}

const UNPRICED: Rates = { cached: 0, fresh: 0, output: 0 };

/** One agent's context, from request to request. */
export class Context {
  private loads = new Map<string, Load>();
  private size = 0;
  private opening = 0;
  private rates = UNPRICED;
  private lastAt = Infinity;
  private lifetime = SHORT_LIFETIME_MS;

  carry(side: Load['side'], name: string, chars: number): void {
    const key = `${side} ${name}`;
    const load = this.loads.get(key) ?? { side, name, sent: 0, waiting: 0 };
    load.waiting += chars / CHARS_PER_TOKEN;
    if (chars !== 0) this.loads.set(key, load);
  }

  compact(): void {
    this.loads.clear();
    this.size = this.opening;
  }

  /** One more request reads the whole context from the cache, and writes a tool call. */
  extraTurns(turns: number, outputTokens = 0): { costTokens: number; costUsd: number } {
    const output = Math.max(outputTokens, TURN_OUTPUT_TOKENS);
    const { cached, fresh, output: outputRate } = this.rates;
    return {
      costTokens: turns * (this.size + output),
      costUsd: turns * (this.size * cached + output * (outputRate + fresh)),
    };
  }

  /** The request's cost, split by cause, and what each load was worth in it. */
  request({ at, model, usage }: EntryOf<'request'>, known: Rates | undefined): Totals {
    const rates = (this.rates = known ?? UNPRICED);
    const size = contextTokens(usage);
    const isFirst = this.opening === 0;
    if (isFirst) this.opening = size;
    if (size < this.size * SHRUNK)
      for (const load of this.loads.values()) if (load.side !== 'cost') load.sent = 0;

    const old = Math.min(this.size, size);
    const missed = Math.max(0, old - usage.cacheRead);
    const inputUsd = usage.cacheRead * rates.cached + (size - usage.cacheRead) * rates.fresh;
    const missUsd = missed * (rates.fresh - rates.cached);
    const totals = addTo(noTotals(), {
      requests: 1,
      usage,
      ...(!known && { unpriced: { [model]: size + usage.output } }),
    });
    const { causes, waste } = totals;
    causes.output = usage.output * rates.output;
    causes.cacheMisses = missUsd;
    causes.opening = isFirst ? inputUsd : Math.min(this.opening, old) * rates.cached;
    totals.costUsd = inputUsd + causes.output;

    const rest = Math.max(0, inputUsd - missUsd - causes.opening);
    const missedShare = Math.min(1, missed / Math.max(1, old - Math.min(this.opening, usage.cacheRead)));
    causes.toolResults = Math.min(
      rest,
      this.sendLoads(totals, rates.cached + missedShare * (rates.fresh - rates.cached)),
    );
    causes.conversation = rest - causes.toolResults;

    waste.largeOpening = causes.opening * Math.max(0, 1 - BARE_OPENING_TOKENS / Math.max(1, this.opening));
    waste.longContext =
      Math.max(0, usage.cacheRead - Math.max(LONG_CONTEXT_TOKENS, this.opening)) * rates.cached;
    if (missed >= RESTART_TOKENS && at - this.lastAt > this.lifetime) {
      const handoffSaves = Math.max(
        0,
        old - Math.max(this.opening, usage.cacheRead) - HANDOFF_TOKENS - REREAD_TOKENS,
      );
      totals.coldRestarts = {
        count: 1,
        costUsd: missUsd,
        handoffSavesUsd: handoffSaves * (rates.fresh - rates.cached),
      };
      waste.coldRestarts = missUsd;
    } else if (missed >= RESTART_TOKENS) waste.otherMisses = missUsd;

    this.size = size;
    this.lastAt = at;
    this.lifetime = lifetimeAfter(usage, this.lifetime);
    return totals;
  }

  /** Books the features' loads, and returns what the tool results cost apart from cache misses. */
  private sendLoads(totals: Totals, oldRate: number): number {
    const { cached, fresh } = this.rates;
    let resultsUsd = 0;
    for (const load of this.loads.values()) {
      const { side, name, sent, waiting } = load;
      const [tokens, usd] = [sent + waiting, sent * oldRate + waiting * fresh];
      if (side === 'gain') addTo(totals.features, { [name]: { gainTokens: tokens, gainUsd: usd } });
      else if (side === 'cost') addTo(totals.features, { [name]: { costTokens: tokens, costUsd: usd } });
      else resultsUsd += sent * cached + waiting * fresh;
      if (side === 'result' && (name === 'largeReads' || name === 'longOutput')) totals.waste[name] += usd;
      Object.assign(load, { sent: tokens, waiting: 0 });
    }
    return resultsUsd;
  }
}
