import { currentRecord } from '../index/current.ts';
import type { Tree } from '../repo/tree.ts';
import { locate } from './locate.ts';
import type { Network } from './network.ts';
import type { Effect } from './order.ts';
import { contenderOf, type Contender, type Search } from './search.ts';

/** A place to look. Its lines are true of the file as it is now. */
export interface Candidate {
  path: string;
  start: number;
  end: number;
  /** With its owner, as in `Cart.total`. Empty outside any symbol. */
  symbol: string;
  signature: string;
  /** The chance that this is the file wanted, given that one of those examined is. */
  score: number;
  /** When the lines are one whole symbol: the chance that it is the right part of the file. */
  symbolChance?: number;
  signals?: Effect[];
}

/** An edit that takes away more than this share of a file's match has moved the matter elsewhere. */
const MAX_LOST_SHARE = 0.5;

/** A file as it is now. Undefined when it has gone, been denied or lost the prompt's words since it was indexed. */
export async function currentContender(
  indexed: Contender,
  search: Search,
  tree: Tree,
): Promise<Contender | undefined> {
  const { file } = indexed;
  if (file.parsed && tree.stat(file.path)?.stamp === file.stamp) return indexed;
  const record = await currentRecord({ tree, index: undefined }, file.path);
  const current = record && contenderOf(file, search, record);
  return current && current.score >= indexed.score * MAX_LOST_SHARE ? current : undefined;
}

export function candidateOf(contender: Contender, network: Network): Omit<Candidate, 'score'> {
  const { record, file } = contender;
  const region = locate(contender, network);
  const symbol = record.symbol(region.symbol);
  const owner =
    symbol?.owner ?? (symbol?.kind === 'heading' ? undefined : record.symbol(symbol?.parent ?? -1)?.name);
  return {
    path: file.path,
    start: region.lines[0],
    end: region.lines[1],
    symbol: [owner, symbol?.name].filter(Boolean).join('.'),
    signature: symbol?.signature ?? '',
    symbolChance: region.isWhole ? region.chance : undefined,
  };
}
