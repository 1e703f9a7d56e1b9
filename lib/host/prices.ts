import * as v from 'valibot';
import { setting, type Section, type Settings } from '../repo/settings.ts';
import { contextTokens, type Usage } from './transcript.ts';

/** The day that the table was taken from the model catalogue of Claude Code. */
export const PRICES_DATE = '2027-01-04';

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite5m: number;
  cacheWrite1h: number;
}

type Row = [models: RegExp, input: number, output: number, cacheRead: number];

const TABLE: Row[] = [
  [/^opus-5-[56]$/, 4, 20, 0.2],
  [/^opus-5-[56]-fast$/, 8, 40, 0.4],
  [/^opus-(?:4-[5-8]|5)$/, 5, 25, 0.5],
  [/^opus-4(?:-[01])?$/, 15, 75, 1.5],
  [/^sonnet-5-[56]$/, 2, 10, 0.1],
  [/^sonnet-5$/, 2, 10, 0.2],
  [/^(?:3-[57]-sonnet|sonnet-4(?:-[056])?)$/, 3, 15, 0.3],
  [/^haiku-5-5$/, 0.1, 0.5, 0.01],
  [/^haiku-4-5$/, 1, 5, 0.1],
  [/^(?:fable|mythos)-5$/, 10, 50, 1],
  [/^(?:fable|mythos)-5-1$/, 10, 50, 0.25],
  [/^(?:fable|mythos)-5-2$/, 8, 40, 0.2],
];
const LONG_PROMPT = { model: 'haiku-5-5', aboveTokens: 100_000, factor: 5 };

type OwnPrice = Pick<Price, 'input' | 'output'> & Partial<Price>;

export function pricesSection(): Section<{ models: Record<string, OwnPrice> }> {
  const rate = v.pipe(v.number(), v.minValue(0));
  const price = v.strictObject({
    input: rate,
    output: rate,
    cacheRead: v.optional(rate),
    cacheWrite5m: v.optional(rate),
    cacheWrite1h: v.optional(rate),
  });
  const description =
    'US dollars for a million tokens, by model id. Overrides or extends the built-in table.';
  return {
    name: 'prices',
    schema: v.object({ models: setting(v.record(v.string(), price), {}, description) }),
  };
}

/** `us.anthropic.claude-sonnet-4-5-20250929-v1:0` and `claude-sonnet-4-5[1m]` are both `sonnet-4-5`. */
function familyOf(model: string): string {
  return model
    .toLowerCase()
    .replace(/^.*claude-/, '')
    .replace(/\[\w+\]|[-@]\d{8}|-v\d+(?::\d+)?|-latest/g, '')
    .replaceAll('.', '-');
}

function complete({ input, output, cacheRead, cacheWrite5m, cacheWrite1h }: OwnPrice): Price {
  return {
    input,
    output,
    cacheRead: cacheRead ?? input / 10,
    cacheWrite5m: cacheWrite5m ?? input * 1.25,
    cacheWrite1h: cacheWrite1h ?? input * 2,
  };
}

/** Undefined for a model without a price, which is never the same as a free one. */
export type PriceList = (model: string, promptTokens?: number) => Price | undefined;

export function priceList(settings?: Settings): PriceList {
  const own = Object.entries(settings?.of(pricesSection()).models ?? {});
  const known = new Map<string, Price | undefined>();

  function lookUp(model: string, isLong: boolean): Price | undefined {
    const family = familyOf(model);
    const given = own.find(([name]) => name === model) ?? own.find(([name]) => familyOf(name) === family);
    if (given) return complete(given[1]);
    const row = TABLE.find(([models]) => models.test(family));
    const factor = isLong && family === LONG_PROMPT.model ? LONG_PROMPT.factor : 1;
    return row && complete({ input: row[1] * factor, output: row[2] * factor, cacheRead: row[3] * factor });
  }

  return (model, promptTokens = 0) => {
    const isLong = promptTokens > LONG_PROMPT.aboveTokens;
    const key = `${model} ${isLong}`;
    if (!known.has(key)) known.set(key, lookUp(model, isLong));
    return known.get(key);
  };
}

/** US dollars for one token of a request. */
export interface Rates {
  /** One that came from the cache. */
  cached: number;
  /** One that did not: the request's own mix of plain input and cache writes. */
  fresh: number;
  output: number;
}

export function ratesOf(prices: PriceList, model: string, usage: Usage): Rates | undefined {
  const price = prices(model, contextTokens(usage));
  if (!price) return undefined;
  const { input, cacheWrite, cacheWrite1h } = usage;
  const freshCost =
    input * price.input +
    (cacheWrite - cacheWrite1h) * price.cacheWrite5m +
    cacheWrite1h * price.cacheWrite1h;
  const fresh = input + cacheWrite > 0 ? freshCost / (input + cacheWrite) : price.cacheWrite5m;
  return { cached: price.cacheRead / 1e6, fresh: fresh / 1e6, output: price.output / 1e6 };
}
