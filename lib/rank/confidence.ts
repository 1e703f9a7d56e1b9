import { Field } from '../index/words.ts';
import { fieldScore } from './match.ts';
import { evaluate, rowOf, sigmoid, type Inputs, type Model, type Network } from './network.ts';
import type { Ranked } from './order.ts';
import type { Search } from './search.ts';
import { isSmallTalk } from './small-talk.ts';
import { rarityOf } from './terms.ts';

export interface Verdict {
  search: Search;
  ranked: readonly Ranked[];
}

const top = ({ ranked }: Verdict): Ranked['contender'] => ranked[0]!.contender;

/** A score in units of one word that only one file has, so that it means the same in any repository. */
function strength(score: number, { search }: Verdict): number {
  return Math.log1p(score / rarityOf(1, search.index.summary.files + 50));
}

export const CONFIDENCE_INPUTS: Inputs<Verdict> = {
  'first chance': ({ ranked }) => ranked[0]!.chance,
  'second chance': ({ ranked }) => ranked[1]?.chance ?? 0,
  'listed chance': ({ ranked }) => ranked.slice(0, 5).reduce((sum, { chance }) => sum + chance, 0),
  match: (verdict) => strength(top(verdict).score, verdict),
  path: (verdict) => strength(top(verdict).byField[Field.path]!, verdict),
  names: (verdict) => strength(top(verdict).byField[Field.name]!, verdict),
  'defines identifier': (verdict) =>
    strength(fieldScore(top(verdict).definitions, Field.definition, 'isCompound'), verdict),
  'word pairs': (verdict) => strength(top(verdict).passages.pairs, verdict),
  quotation: (verdict) => Math.log1p(top(verdict).passages.quotation) / 2,
  'share matched': (verdict) => top(verdict).score / (verdict.search.weight || 1),
  mentioned: (verdict) => top(verdict).mentions.some(({ shared }) => shared >= 1),
  'is source': (verdict) => top(verdict).file.role === 'source',
  'prompt weight': (verdict) => strength(verdict.search.weight, verdict),
  'share carried': ({ search }) =>
    search.terms.reduce((sum, { weight, carried }) => sum + (carried ? weight : 0), 0) / (search.weight || 1),
  'prompt length': ({ search }) => Math.log1p(search.prompt.wordCount) / 5,
  'first prompt': ({ search }) => search.background.turn === 0,
  turn: ({ search }) => Math.log1p(search.background.turn) / 3,
  'open files': ({ search }) => Math.log1p(search.background.open.length) / 3,
  question: ({ search }) => search.prompt.title.includes('?'),
  'asks about code': ({ search }) =>
    /\b(?:how|where|why|explain|understand|find|look|check|investigate|implement|fix|add)\b/i.test(
      search.prompt.title,
    ),
  'about the session': ({ search }) =>
    /\b(?:commit|push|rebase|merge|PR|summar\w+|continue|proceed|go ahead|yes|yeah|ok(?:ay)?|thanks?|hello|hi|hey)\b/i.test(
      search.prompt.title,
    ),
};

export interface Confidence {
  /** The chance that the agent needs one of the listed files. */
  useful: number;
  /** The chance that it needs the first. */
  first: number;
}

export const NO_CONFIDENCE = { speaks: false, confidence: { useful: 0, first: 0 } };

/** Set by evals/ranking.ts on the earlier conversations of the real prompts. */
const MIN_USEFUL = 0.15;

/** The prompt spells out an identifier that the first file defines, which is worth a line whatever else it says. */
function namesDefinition(verdict: Verdict): boolean {
  return (
    top(verdict).definitions.some(({ term }) => term.isCompound) &&
    verdict.search.background.open.length === 0
  );
}

export function confidenceIn(verdict: Verdict, model: Model): { speaks: boolean; confidence: Confidence } {
  if (isSmallTalk(verdict.search.prompt.text)) return NO_CONFIDENCE;
  const chance = (network: Network): number =>
    sigmoid(evaluate(network, rowOf(network.inputs, CONFIDENCE_INPUTS, verdict)));
  const confidence = { useful: chance(model.useful), first: chance(model.first) };
  return { speaks: confidence.useful >= MIN_USEFUL || namesDefinition(verdict), confidence };
}
