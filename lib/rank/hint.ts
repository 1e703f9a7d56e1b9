import { block, inline } from '../host/block.ts';
import type { Outcome } from '../host/intervention.ts';
import { estimateTokens } from '../host/tokens.ts';
import { redact } from '../repo/secrets.ts';
import { clip, splitLines } from '../repo/text.ts';
import type { Tree } from '../repo/tree.ts';
import type { Candidate } from './candidate.ts';
import { MIN_LISTED_SCORE, type Ranking } from './rank.ts';

const MAX_LIST_TOKENS = 300;
const MAX_TOKENS_WITH_SOURCE = 600;
const MAX_SOURCE_LINES = 45;
/** Signatures are shortened step by step until the list fits. */
const SIGNATURE_LENGTHS = [120, 80, 50, 0];

/** Set by evals/ranking.ts. */
const MIN_FIRST_FOR_SOURCE = 0.8;
const MIN_SYMBOL_FOR_SOURCE = 0.3;

const HEADING = 'Places that may be relevant, ranked from a local index, best first:';

function lineOf({ path, start, end, symbol, signature }: Candidate, length: number): string {
  const owner =
    symbol.includes('.') && !signature.includes(symbol.split('.')[0]!)
      ? ` (in ${symbol.slice(0, symbol.lastIndexOf('.'))})`
      : '';
  const label = length > 0 && signature ? clip(signature, length) + clip(owner, 50) : clip(symbol, 50);
  return inline(`${path}:${start}-${end} ${label}`.trimEnd());
}

function listOf(candidates: readonly Candidate[]): string[] {
  const lists = SIGNATURE_LENGTHS.map((length) => () => [
    HEADING,
    ...candidates.map((candidate) => lineOf(candidate, length)),
  ]);
  const fitting = lists.find((list) => estimateTokens(block(list())) <= MAX_LIST_TOKENS);
  return fitting ? fitting() : listOf(candidates.slice(0, -1));
}

function sourceOf({ candidates: [first], confidence }: Ranking, tree: Tree): string[] | undefined {
  if (!first || confidence.first < MIN_FIRST_FOR_SOURCE || (first.symbolChance ?? 0) < MIN_SYMBOL_FOR_SOURCE)
    return undefined;
  const text = first.end - first.start < MAX_SOURCE_LINES ? tree.read(first.path) : undefined;
  if (text === undefined) return undefined;
  // A key can begin above the symbol, so a file that holds one is cleared as a whole.
  const lines = splitLines(text.includes('PRIVATE KEY') ? redact(text) : text).slice(
    first.start - 1,
    first.end,
  );
  return [
    '',
    inline(`Source of ${first.path}:${first.start}-${first.end}:`),
    ...lines.map((line, at) => `${first.start + at}\t${line}`),
  ];
}

export type Hint = Required<Pick<Outcome, 'context' | 'paths'>> & Pick<Outcome, 'source'>;

/** What the model gets for a ranking: nothing, a short list, or the list and the first symbol's source. */
export function hintOf(ranking: Ranking, tree: Tree, withSource: boolean): Hint | undefined {
  const worthy = ranking.candidates.filter(({ score }, at) => at === 0 || score >= MIN_LISTED_SCORE);
  const list = ranking.speaks ? listOf(worthy) : [];
  const listed = worthy.slice(0, Math.max(0, list.length - 1));
  const [first] = listed;
  if (!first) return undefined;

  const paths = listed.map(({ path }) => path);
  const source = withSource ? sourceOf(ranking, tree) : undefined;
  const longer = source && block([...list, ...source]);
  if (!longer || estimateTokens(longer) > MAX_TOKENS_WITH_SOURCE) return { context: block(list), paths };
  return { context: longer, paths, source: { path: first.path, lines: [first.start, first.end] } };
}
