import { evaluate, softmax, type Network } from './network.ts';
import type { Contender, Search } from './search.ts';
import { SIGNALS } from './signals/index.ts';

export interface Ranked {
  contender: Contender;
  /** Its signals, in the order of the network's inputs. */
  row: number[];
  score: number;
  /** The chance that it is the file wanted, given that one of the contenders is. */
  chance: number;
}

export interface Effect {
  signal: string;
  value: number;
  effect: number;
}

export function signalRows(search: Search, names: readonly string[]): number[][] {
  const columns = search.contenders.length > 0 ? names.map((name) => SIGNALS[name]!(search)) : [];
  return search.contenders.map((_, at) => columns.map((column) => column[at]!));
}

/** The second stage: the contenders, best first. */
export function orderContenders(search: Search, network: Network): Ranked[] {
  const rows = signalRows(search, network.inputs);
  const scores = rows.map((row) => evaluate(network, row));
  const chances = softmax(scores);
  return search.contenders
    .map((contender, at) => ({ contender, row: rows[at]!, score: scores[at]!, chance: chances[at]! }))
    .sort((a, b) => b.score - a.score);
}

/** For each signal, its value and how far the score would fall if the value were that of the average contender. */
export function explain({ row, score }: Ranked, all: readonly Ranked[], network: Network): Effect[] {
  return network.inputs
    .map((signal, at) => {
      const average = all.reduce((sum, other) => sum + other.row[at]!, 0) / all.length;
      return { signal, value: row[at]!, effect: score - evaluate(network, row.with(at, average)) };
    })
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
}
