import type { Index } from '../index/reader.ts';
import type { Tree } from '../repo/tree.ts';
import { candidateOf, currentContender, type Candidate } from './candidate.ts';
import { confidenceIn, NO_CONFIDENCE, type Confidence } from './confidence.ts';
import type { Model } from './network.ts';
import { explain, orderContenders } from './order.ts';
import { searchFor, type Background } from './search.ts';
import { topicOf, type Topic } from './terms.ts';
import weights from './weights.json';

export interface Ranking {
  /** Whether a hint is expected to be worth its tokens. */
  speaks: boolean;
  confidence: Confidence;
  /** Best first, one for each file. */
  candidates: Candidate[];
  /** With `forHint`: what the next prompts may follow up. */
  topic?: Topic;
}

export interface RankOptions {
  limit?: number;
  background?: Background;
  explain?: boolean;
  /** List only what a hint would, which spares the work of finding lines. */
  forHint?: boolean;
  model?: Model;
}

interface Sources {
  tree: Tree;
  index: Index | undefined;
}

const NEW_CONVERSATION: Background = { open: [], turn: 0, topics: [] };

export const SHORTLIST_LENGTH = 5;
/** Set by evals/ranking.ts. A line of a hint costs about 1% of the turn that it can save. */
export const MIN_LISTED_SCORE = 0.008;

/** The places in the repository that a prompt is most likely about. */
export async function rank(
  text: string,
  { tree, index }: Sources,
  options: RankOptions = {},
): Promise<Ranking> {
  const { limit = SHORTLIST_LENGTH, background = NEW_CONVERSATION, model = weights, forHint } = options;
  const candidates: Candidate[] = [];
  let judgement = NO_CONFIDENCE;
  if (!index) return { ...judgement, candidates };
  const search = searchFor(text, index, background, model.terms);
  const ranked = orderContenders(search, model.files);

  for (const [at, each] of ranked.entries()) {
    // Where the best files have gone since they were indexed, the confidence in them goes too.
    if (candidates.length === 0) judgement = confidenceIn({ search, ranked: ranked.slice(at) }, model);
    const isTooWeak = !judgement.speaks || (candidates.length > 0 && each.chance < MIN_LISTED_SCORE);
    if (candidates.length >= limit || (forHint && isTooWeak)) break;

    const contender = await currentContender(each.contender, search, tree);
    if (!contender) continue;
    const signals = options.explain ? explain(each, ranked, model.files) : undefined;
    candidates.push({ ...candidateOf(contender, model.symbols), score: each.chance, signals });
  }
  const topic = forHint ? topicOf(search.terms) : undefined;
  return { ...(candidates.length > 0 ? judgement : NO_CONFIDENCE), candidates, topic };
}
