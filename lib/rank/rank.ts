import { currentRecord } from '../index/current.ts';
import type { Index } from '../index/reader.ts';
import type { Tree } from '../repo/tree.ts';
import type { CodeSymbol } from '../syntax/structure.ts';
import { confidenceIn, type Confidence } from './confidence.ts';
import { locate } from './locate.ts';
import type { Model } from './network.ts';
import { explain, orderContenders, type Ranked } from './order.ts';
import { contenderOf, searchFor, type Background, type Search } from './search.ts';
import weights from './weights.json';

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
  signals?: ReturnType<typeof explain>;
}

export interface Ranking {
  /** Whether a hint is expected to be worth its tokens. */
  speaks: boolean;
  confidence: Confidence;
  /** Best first, one for each file. */
  candidates: Candidate[];
}

export interface RankOptions {
  limit?: number;
  background?: Background;
  explain?: boolean;
  /** List nothing unless it speaks, which spares the work of finding lines. */
  onlyIfSpeaking?: boolean;
  model?: Model;
}

interface Sources {
  tree: Tree;
  index: Index | undefined;
}

export const SHORTLIST_LENGTH = 5;
/** Set by evals/ranking.ts on the earlier conversations of the real prompts. */
const MIN_USEFUL = 0.15;

function fullName(symbol: CodeSymbol, symbols: readonly CodeSymbol[]): string {
  const owner = symbol.owner ?? (symbol.kind === 'heading' ? undefined : symbols[symbol.parent ?? -1]?.name);
  return owner ? `${owner}.${symbol.name}` : symbol.name;
}

/** Undefined when the file has gone, or has been denied, since it was indexed. */
async function candidateOf(
  { contender: indexed, chance }: Ranked,
  search: Search,
  tree: Tree,
  model: Model,
): Promise<Candidate | undefined> {
  const { file } = indexed;
  const isFresh = file.parsed && tree.stat(file.path)?.stamp === file.stamp;
  const record = isFresh ? indexed.record : await currentRecord({ tree, index: undefined }, file.path);
  if (!record) return undefined;

  const region = locate(isFresh ? indexed : contenderOf(file, search, record), search, model.symbols);
  const symbols = (region.symbol >= 0 && record.structure()?.symbols) || [];
  const symbol = symbols[region.symbol];
  return {
    path: file.path,
    start: region.lines[0],
    end: region.lines[1],
    symbol: symbol ? fullName(symbol, symbols) : '',
    signature: symbol?.signature ?? '',
    score: chance,
    symbolChance: region.isWhole ? region.chance : undefined,
  };
}

/** The places in the repository that a prompt is most likely about. */
export async function rank(
  text: string,
  { tree, index }: Sources,
  options: RankOptions = {},
): Promise<Ranking> {
  const { limit = SHORTLIST_LENGTH, background = { open: [], turn: 0 }, model = weights } = options;
  if (!index) return { speaks: false, confidence: { useful: 0, first: 0 }, candidates: [] };
  const search = searchFor(text, index, background, model.terms);
  const ranked = orderContenders(search, model.files);
  const confidence = confidenceIn({ search, ranked }, model);
  const speaks = confidence.useful >= MIN_USEFUL;

  const candidates: Candidate[] = [];
  for (const each of speaks || !options.onlyIfSpeaking ? ranked : []) {
    if (candidates.length >= limit) break;
    const candidate = await candidateOf(each, search, tree, model);
    if (candidate)
      candidates.push(
        options.explain ? { ...candidate, signals: explain(each, ranked, model.files) } : candidate,
      );
  }
  // The confidence in the first file says nothing of the one that took its place.
  if (candidates[0]?.path !== ranked[0]?.contender.file.path) confidence.first = 0;
  return { speaks: speaks && candidates.length > 0, confidence, candidates };
}
