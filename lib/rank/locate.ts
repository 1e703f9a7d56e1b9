import type { LineRange } from '../host/intervention.ts';
import { LineKind } from '../index/line-kinds.ts';
import { lowerBound } from '../index/record.ts';
import { Field } from '../index/words.ts';
import { leaders } from './leaders.ts';
import { evaluate, rowOf, softmax, type Inputs, type Network } from './network.ts';
import type { Contender } from './search.ts';

/** A part of a file that could be shown: a symbol, or the best stretch of a long one or of the file itself. */
export interface Region {
  /** -1 outside any symbol. */
  symbol: number;
  lines: LineRange;
  isWhole: boolean;
}

interface Judged extends Region {
  contender: Contender;
  /** Shares of the best region's. */
  text: number;
  title: number;
  distinctive: number;
  frameLines: number[];
}

const MAX_LINES = 150;
const STRETCH_LINES = 40;
const SYMBOLS_JUDGED = 7;

function bestStretch(
  weights: Float32Array,
  start: number,
  end: number,
  anchors: readonly number[],
): LineRange {
  let [centre, best, sum] = [start, 0, 0];
  const reach = STRETCH_LINES / 4;
  for (let line = start; line <= end + reach; line++) {
    sum +=
      (line <= end ? weights[line]! ** 2 : 0) -
      (line - 2 * reach >= start ? weights[line - 2 * reach]! ** 2 : 0);
    if (sum >= best - 1e-6 && sum > 1e-6 && weights[line]! > 0) [centre, best] = [line - reach / 2, sum];
  }
  centre = anchors.find((line) => line >= start && line <= end) ?? centre;
  const first = Math.max(start, Math.min(Math.round(centre - STRETCH_LINES / 2), end - STRETCH_LINES + 1));
  return [first, Math.min(end, first + STRETCH_LINES - 1)];
}

function regionsOf({ record, passages, hits }: Contender, frameLines: readonly number[]): Region[] {
  const all = Array.from({ length: record.symbolCount }, (_, symbol) => symbol);
  const sizeOf = (symbol: number): number => record.endOf(symbol) - record.startOf(symbol) + 1;
  const best = leaders(
    all,
    passages.symbols.map((score, symbol) => score + passages.names[symbol]! + sizeOf(symbol) / 1e4),
    SYMBOLS_JUDGED,
  );
  const named = hits
    .flatMap(({ places }) => (places[Field.definition]?.length === 1 ? places[Field.definition]![0]! : []))
    .slice(0, 4);
  const framed = frameLines.map(
    (line) => all.findLast((symbol) => record.startOf(symbol) <= line && line <= record.endOf(symbol)) ?? -1,
  );
  const parents = best.slice(0, 4).map((symbol) => record.parentOf(symbol));

  const regions = [...new Set([...best, ...named, ...framed, ...parents])]
    .filter((symbol) => symbol >= 0)
    .map((symbol): Region => {
      const [start, end] = [record.startOf(symbol), record.endOf(symbol)];
      const isWhole = sizeOf(symbol) <= MAX_LINES;
      return {
        symbol,
        isWhole,
        lines: isWhole ? [start, end] : bestStretch(passages.lines, start, end, frameLines),
      };
    });
  if (regions.length > 0 && passages.bestSymbol >= passages.bestLine) return regions;
  return [
    ...regions,
    { symbol: -1, isWhole: false, lines: bestStretch(passages.lines, 1, record.lineCount, frameLines) },
  ];
}

function judge(region: Region, contender: Contender, frameLines: number[]): Judged {
  const [start, end] = region.lines;
  const judged = { ...region, contender, frameLines, text: 0, title: 0, distinctive: 0 };
  for (const { term, places } of contender.hits) {
    const lines = places[Field.text];
    const count = lines ? lowerBound(lines, end + 1) - lowerBound(lines, start) : 0;
    if (count === 0) continue;
    const score = (term.weight * count) / (count + 1);
    judged.text += score;
    if (term.inTitle) judged.title += score;
    judged.distinctive += (term.weight * count) / lines!.length;
  }
  return judged;
}

const holds = ({ lines }: Region, line: number): boolean => lines[0] <= line && line <= lines[1];

function namedWeight({ contender }: Judged, symbol: number, onlyTitle = false): number {
  const named = contender.definitions.filter(
    ({ term, places }) => (term.inTitle || !onlyTitle) && places[Field.definition]?.includes(symbol),
  );
  return named.length === 0 ? 0 : named[0]!.term.weight / contender.hits[0]!.term.weight;
}

export const REGION_INPUTS: Inputs<Judged> = {
  text: ({ text }) => text,
  title: ({ title }) => title,
  distinctive: ({ distinctive }) => distinctive,
  'own text': ({ symbol, contender: { passages } }) =>
    (passages.symbols[symbol] ?? 0) / (passages.bestSymbol || 1),
  name: ({ symbol, contender: { passages } }) => (passages.names[symbol] ?? 0) / (passages.bestName || 1),
  'best line': ({ lines, contender: { passages } }) =>
    Math.max(...passages.lines.subarray(lines[0], lines[1] + 1), 0) / (passages.bestLine || 1),
  named: (region) => namedWeight(region, region.symbol),
  'named in title': (region) => namedWeight(region, region.symbol, true),
  'parent named': (region) =>
    region.symbol < 0 ? 0 : namedWeight(region, region.contender.record.parentOf(region.symbol)),
  quoted: (region) =>
    holds(region, region.contender.passages.quotedLine)
      ? Math.log1p(region.contender.passages.quotation) / 2
      : 0,
  framed: (region) => region.frameLines.some((line) => holds(region, line)),
  branches: ({ lines, contender }) =>
    Math.log1p(
      contender.record.lineKinds.subarray(lines[0], lines[1] + 1).filter((kind) => kind === LineKind.branch)
        .length,
    ) / 3,
  comments: ({ lines, contender }) =>
    contender.record.lineKinds.subarray(lines[0], lines[1] + 1).filter((kind) => kind === LineKind.comment)
      .length /
    (lines[1] - lines[0] + 1),
  length: ({ lines }) => Math.log(lines[1] - lines[0] + 1) / 5,
  'share of file': ({ lines, contender }) => (lines[1] - lines[0] + 1) / contender.record.lineCount,
  'is function': ({ symbol, contender }) =>
    symbol >= 0 && /^(?:function|method)$/.test(contender.record.kindOf(symbol)),
  'is whole': ({ isWhole }) => isWhole,
};

export function judgeRegions(contender: Contender): Judged[] {
  const frameLines = contender.mentions.flatMap(({ mention: { line }, shared }) =>
    line && shared >= 1 ? line : [],
  );
  const judged = regionsOf(contender, frameLines).map((region) => judge(region, contender, frameLines));
  for (const measure of ['text', 'title', 'distinctive'] as const) {
    const best = Math.max(...judged.map((region) => region[measure])) || 1;
    for (const region of judged) region[measure] /= best;
  }
  return judged;
}

/** A longer range is likelier to hold the answer, and dearer to read. Set by evals/ranking.ts for a median under 40 lines. */
const LENGTH_PENALTY = 0.3;

/** An inner symbol with this share of the match is shown in place of what surrounds it. */
const MIN_INNER_SHARE = 0.8;

const sizeOf = ({ lines }: Region): number => lines[1] - lines[0] + 1;

/** The part of a file to show, and the chance that it is the best of its parts. */
export function locate(contender: Contender, network: Network): Region & { chance: number } {
  const regions = judgeRegions(contender);
  const scores = regions.map(
    (region) =>
      evaluate(network, rowOf(network.inputs, REGION_INPUTS, region)) -
      LENGTH_PENALTY * Math.log(Math.max(20, region.lines[1] - region.lines[0] + 1)),
  );
  const chances = softmax(scores);
  const chosen = regions[scores.indexOf(Math.max(...scores))]!;
  const isInside = (region: Region, outer: Region): boolean =>
    holds(outer, region.lines[0]) && holds(outer, region.lines[1]);
  const isEnough = (inner: Judged): boolean =>
    inner.symbol >= 0 &&
    (inner.text >= chosen.text * MIN_INNER_SHARE || inner.frameLines.some((line) => holds(inner, line)));
  const narrowest =
    regions
      .filter((region) => isInside(region, chosen) && isEnough(region))
      .sort((a, b) => sizeOf(a) - sizeOf(b))[0] ?? chosen;
  const chance = regions.reduce(
    (sum, region, at) => sum + (isInside(narrowest, region) ? chances[at]! : 0),
    0,
  );
  return { ...narrowest, chance };
}
