import { Field } from '../../index/words.ts';
import { fieldScore, totalWeight } from '../match.ts';
import { weightOf, type Term } from '../terms.ts';
import { each, overall, relative, type Signal } from './signal.ts';

const inTitle = (term: Term): boolean => term.inTitle;

function coverage(counts: (term: Term) => boolean): Signal {
  return (search) => {
    const whole = totalWeight(search.terms.filter(counts)) || 1;
    return search.contenders.map(
      ({ hits }) => hits.reduce((sum, { term }) => sum + (counts(term) ? weightOf(term) : 0), 0) / whole,
    );
  };
}

export const wordSignals: Record<string, Signal> = {
  match: relative(({ score }) => score),
  'match rank': (search) => search.contenders.map((_, rank) => 1 / Math.sqrt(rank + 1)),
  text: relative((match) => fieldScore(match, Field.text)),
  'title in text': relative((match) => fieldScore(match, Field.text, inTitle)),
  'prose in text': relative((match) => fieldScore(match, Field.text, (term) => term.count > term.codeCount)),
  'identifiers in text': relative((match) =>
    fieldScore(match, Field.text, (term) => term.isCompound || term.isJoined),
  ),
  frequency: relative(({ hits }) =>
    hits.reduce(
      (sum, { term, places }) => sum + (weightOf(term) * Math.log1p(places[Field.text]?.length ?? 0)) / 3,
      0,
    ),
  ),
  density: relative(({ hits, record }) =>
    hits.reduce(
      (sum, { term, places }) =>
        sum + weightOf(term) * Math.sqrt((places[Field.text]?.length ?? 0) / (record.lineCount + 30)),
      0,
    ),
  ),
  'rare words': relative((match) =>
    fieldScore(match, Field.text, (term) => (term.ranges[Field.text]?.count ?? 0) <= 6),
  ),
  coverage: coverage(() => true),
  'title coverage': coverage(inTitle),
  names: relative((match) => fieldScore(match, Field.name)),
  'title in names': relative((match) => fieldScore(match, Field.name, inTitle)),
  defines: relative((match) => fieldScore(match, Field.definition)),
  'defines title name': relative((match) => fieldScore(match, Field.definition, inTitle)),
  'defines identifier': relative((match) =>
    fieldScore(match, Field.definition, (term) => term.isCompound || term.isQuoted),
  ),
  'sole definition': relative(({ hits, record }) =>
    hits.reduce((best, { term, places }) => {
      const symbols = places[Field.definition];
      const isCode = symbols && record.kindOf(symbols[0]!) !== 'variable';
      return isCode ? Math.max(best, weightOf(term) / term.ranges[Field.definition]!.count) : best;
    }, 0),
  ),
  'best symbol': relative(({ passages }) => passages.bestSymbol),
  'best name': relative(({ passages }) => passages.bestName),
  'best line': relative(({ passages }) => passages.bestLine),
  'word pairs': relative(({ passages }) => passages.pairs),
  quotation: each(({ passages }) => Math.log1p(passages.quotation) / 2),
  'prompt length': overall(({ prompt }) => Math.log1p(prompt.wordCount) / 5),
};
