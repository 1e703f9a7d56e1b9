import { LineKind } from '../index/line-kinds.ts';
import type { FileRecord } from '../index/record.ts';
import { Field } from '../index/words.ts';
import type { Match } from './match.ts';
import type { Prompt } from './prompt.ts';
import type { Term } from './terms.ts';

/** Where in a file the prompt's terms come together. */
export interface Passages {
  /** By line: the weight of the terms on it. */
  lines: Float32Array;
  /** By symbol, counting only the lines that belong to no inner symbol. */
  symbols: Float32Array;
  /** By symbol: the weight of the terms in its name. */
  names: Float32Array;
  /** By LineKind: a BM25 score that counts only such lines. */
  byKind: number[];
  bestLine: number;
  bestSymbol: number;
  bestName: number;
  /** The weight of the prompt's neighbouring words that share a line here too. */
  pairs: number;
  /** How nearly one line here repeats a line or a quotation of the prompt, and which line. */
  quotation: number;
  quotedLine: number;
}

/** The prompt's word order, as bit sets over its terms. */
export interface WordOrder {
  weights: number[];
  /** For each term, the terms that stand beside it somewhere. */
  beside: number[];
  /** The terms of each phrase of three or more, and the share of the phrase that each one is. */
  phrases: { terms: number; share: number }[];
}

const MAX_PHRASES = 24;
/** A term on more lines of a file than this does not tell them apart. */
const MAX_PLACES = 40;
const REPEAT_SHARE = 0.35;
const TYPICAL_SYMBOL_LINES = 25;

export function wordOrderOf({ phrases }: Prompt, terms: readonly Term[]): WordOrder {
  const orders = new Map(terms.map(({ term }, order) => [term, order]));
  const order: WordOrder = {
    weights: terms.map(({ weight }) => weight),
    beside: terms.map(() => 0),
    phrases: [],
  };
  for (const phrase of phrases) {
    let [bits, before] = [0, -1];
    for (const term of phrase) {
      const at = orders.get(term) ?? -1;
      if (at >= 0) bits |= 1 << at;
      if (at >= 0 && before >= 0 && at !== before)
        order.beside[Math.max(at, before)]! |= 1 << Math.min(at, before);
      before = at;
    }
    const size = countBits(bits);
    if (size >= 3 && order.phrases.length < MAX_PHRASES) order.phrases.push({ terms: bits, share: 1 / size });
  }
  return order;
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** By line: the innermost symbol plus one, or 0. */
function ownersOf(record: FileRecord): Uint32Array {
  const owners = new Uint32Array(record.lineCount + 1);
  for (let symbol = 0; symbol < record.symbolCount; symbol++)
    owners.fill(symbol + 1, record.startOf(symbol), record.endOf(symbol) + 1);
  return owners;
}

function findQuotation(
  passages: Passages,
  busyLines: readonly number[],
  termsOnLine: Int32Array,
  { phrases }: WordOrder,
): void {
  for (const line of busyLines) {
    for (let at = 0; at < phrases.length; at++) {
      const shared = countBits(termsOnLine[line]! & phrases[at]!.terms);
      const likeness = shared < 3 ? 0 : shared * (shared * phrases[at]!.share) ** 2;
      if (likeness <= passages.quotation) continue;
      passages.quotation = likeness;
      passages.quotedLine = line;
    }
  }
}

function scoreSymbols(passages: Passages, record: FileRecord, touched: readonly number[]): void {
  const { symbols, names } = passages;
  for (const symbol of touched) {
    const length = (record.endOf(symbol) - record.startOf(symbol) + 1) / TYPICAL_SYMBOL_LINES;
    symbols[symbol]! /= 0.8 + 0.2 * Math.sqrt(length);
    passages.bestSymbol = Math.max(passages.bestSymbol, symbols[symbol]! + names[symbol]! / 2);
    passages.bestName = Math.max(passages.bestName, names[symbol]!);
  }
}

export function passagesOf({ record, hits }: Match, order: WordOrder): Passages {
  const lines = new Float32Array(record.lineCount + 1);
  const [symbols, names] = [new Float32Array(record.symbolCount), new Float32Array(record.symbolCount)];
  const passages = {
    lines,
    symbols,
    names,
    byKind: [0, 0, 0, 0],
    bestLine: 0,
    bestSymbol: 0,
    bestName: 0,
    pairs: 0,
    quotation: 0,
    quotedLine: 0,
  };
  const { lineKinds } = record;
  const counts = [0, 0, 0, 0];
  const owners = ownersOf(record);
  const termsOnLine = new Int32Array(record.lineCount + 1);
  const [touched, busyLines]: [number[], number[]] = [[], []];

  for (const hit of hits) {
    const weight = hit.term.weight;
    const named = hit.places[Field.name];
    if (named && named.length <= MAX_PLACES)
      for (let at = 0; at < named.length; at++) names[named[at]!]! += weight;
    const places = hit.places[Field.text];
    if (!places || places.length > MAX_PLACES) continue;

    const bit = 1 << hit.order;
    let met = 0;
    counts.fill(0);
    for (let at = 0, lastOwner = -1, gain = 0; at < places.length; at++) {
      const line = places[at]!;
      const others = termsOnLine[line]!;
      met |= others;
      counts[lineKinds[line]!]!++;
      termsOnLine[line] = others | bit;
      // Exactly two bits are set: this term is the line's third.
      const rest = others & (others - 1);
      if (rest !== 0 && (rest & (rest - 1)) === 0) busyLines.push(line);
      if ((lines[line]! += weight) > passages.bestLine) passages.bestLine = lines[line]!;

      const owner = owners[line]! - 1;
      gain = owner === lastOwner ? gain * REPEAT_SHARE : weight;
      lastOwner = owner;
      if (owner < 0) continue;
      if (symbols[owner] === 0) touched.push(owner);
      symbols[owner]! += gain;
    }
    counts[LineKind.code]! += counts[LineKind.branch]!;
    for (let kind = 0; kind < 4; kind++)
      passages.byKind[kind]! += (weight * counts[kind]!) / (counts[kind]! + 1.5);
    for (let pairs = met & order.beside[hit.order]!; pairs !== 0; pairs &= pairs - 1) {
      passages.pairs += Math.sqrt(weight * order.weights[31 - Math.clz32(pairs & -pairs)]!);
    }
  }
  scoreSymbols(passages, record, touched);
  findQuotation(passages, busyLines, termsOnLine, order);
  return passages;
}
