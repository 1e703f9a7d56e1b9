import { LineKind } from '../../index/line-kinds.ts';
import { Field } from '../../index/words.ts';
import { fieldScore, type Match } from '../match.ts';
import { each, overall, relative, type Signal } from './signal.ts';

const MAX_NAMESAKES = 12;

/** A function or class that the prompt names, the more so the fewer files define one of that name. */
function soleDefinition({ definitions, record }: Match): number {
  let best = 0;
  for (const { term, places } of definitions) {
    if (record.kindOf(places[Field.definition]![0]!) === 'variable') continue;
    best = Math.max(best, term.weight / term.ranges[Field.definition]!.count);
  }
  return best;
}

/** The prompt names both a member and the type that it is written in, as `Cart.total` does. */
function memberAndOwner({ definitions, record }: Match): number {
  let best = 0;
  for (const member of definitions.length > 1 ? definitions : []) {
    for (const symbol of member.places[Field.definition]!.subarray(0, MAX_NAMESAKES)) {
      const parent = record.parentOf(symbol);
      const owner =
        parent < 0 ? undefined : definitions.find(({ places }) => places[Field.definition]![0] === parent);
      if (owner) best = Math.max(best, 2 * Math.sqrt(member.term.weight * owner.term.weight));
    }
  }
  return best;
}

export const wordSignals: Record<string, Signal> = {
  match: relative(({ score }) => score),
  text: relative(({ byField }) => byField[Field.text]!),
  'prose in text': relative((match) => fieldScore(match.hits, Field.text, 'isProse')),
  'identifiers in text': relative((match) => fieldScore(match.hits, Field.text, 'isIdentifier')),
  coverage: each(({ weight }, search) => weight / (search.weight || 1)),
  'title coverage': each(({ titleWeight }, search) => titleWeight / (search.titleWeight || 1)),
  'in statements': relative(({ passages }) => passages.byKind[LineKind.code]!),
  'in comments': relative(({ passages }) => passages.byKind[LineKind.comment]!),
  'in imports': relative(({ passages }) => passages.byKind[LineKind.import]!),
  'word pairs': relative(({ passages }) => passages.pairs),
  quotation: each(({ passages }) => Math.log1p(passages.quotation) / 2),
  'prompt length': overall(({ prompt }) => Math.log1p(prompt.wordCount) / 5),
};

export const symbolSignals: Record<string, Signal> = {
  names: relative(({ byField }) => byField[Field.name]!),
  'defines title name': relative((match) => fieldScore(match.definitions, Field.definition, 'inTitle')),
  'defines identifier': relative((match) => fieldScore(match.definitions, Field.definition, 'isExact')),
  'sole definition': relative(soleDefinition),
  'member and owner': relative(memberAndOwner),
  'best symbol': relative(({ passages }) => passages.bestSymbol),
  'best name': relative(({ passages }) => passages.bestName),
};
