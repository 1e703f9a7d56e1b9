import type { Index } from '../../lib/index/reader.ts';
import { overlaps } from '../../lib/rank/backtest/score.ts';
import { FIELD_WEIGHTS } from '../../lib/rank/bm25.ts';
import { CONFIDENCE_INPUTS } from '../../lib/rank/confidence.ts';
import { judgeRegions, REGION_INPUTS } from '../../lib/rank/locate.ts';
import { rowOf, type Inputs, type Model, type Network } from '../../lib/rank/network.ts';
import { orderContenders, signalRows } from '../../lib/rank/order.ts';
import { readPrompt } from '../../lib/rank/prompt.ts';
import { SHORTLIST_LENGTH } from '../../lib/rank/rank.ts';
import { searchFor, type Background, type Contender, type Search } from '../../lib/rank/search.ts';
import { SIGNALS } from '../../lib/rank/signals/index.ts';
import { TERM_INPUTS, topicOf, TOPICS_CARRIED, weighTerms } from '../../lib/rank/terms.ts';
import type { Case } from './cases.ts';
import { listSlopes, logisticSlopes, type Example } from './train.ts';

/** What one case teaches one network. `isRight` has an entry for each thing that is ranked. */
export type Lesson = Omit<Example, 'weight'> & { from: Case; isRight: boolean[] };

export function backgroundOf(
  { alreadyOpen = [], turn = 0, earlier = [] }: Case,
  index: Index,
  terms: Network,
): Background {
  const topics = earlier
    .slice(-TOPICS_CARRIED)
    .map((text) => topicOf(weighTerms(readPrompt(text), [], index, terms)));
  return { open: alreadyOpen, turn, topics };
}

export function searchCase(each: Case, index: Index, terms: Network): Search {
  return searchFor(each.query, index, backgroundOf(each, index, terms), terms);
}

const isAnswer = ({ gold }: Case, { file }: Contender): boolean =>
  gold.some(({ path }) => path === file.path);

function rowsOf<T>(inputs: Inputs<T>, items: readonly T[]): Float32Array[] {
  return items.map((item) => Float32Array.from(rowOf(Object.keys(inputs), inputs, item)));
}

/** Importances that make the right file the best BM25 match among files of its role. */
export function termLesson(from: Case, { contenders, terms, prompt, index }: Search): Lesson | undefined {
  const role = contenders.find((contender) => isAnswer(from, contender))?.file.role;
  const rivals = contenders.filter(({ file }) => file.role === role);
  if (rivals.length < 2) return undefined;
  const isRight = rivals.map((contender) => isAnswer(from, contender));
  const matches = rivals.map(({ hits }) => {
    const byTerm = new Float32Array(terms.length);
    for (const { term, order, scores } of hits) {
      byTerm[order] =
        scores.reduce((sum, score, field) => sum + score * FIELD_WEIGHTS[field]!, 0) / term.importance;
    }
    return byTerm;
  });
  return {
    from,
    isRight,
    rows: rowsOf(
      TERM_INPUTS,
      terms.map((term) => ({ term, prompt, index })),
    ),
    slopes: termSlopes(matches, isRight),
  };
}

function termSlopes(matches: readonly Float32Array[], isRight: boolean[]): Example['slopes'] {
  return (outputs) => {
    const importances = outputs.map(Math.exp);
    const slopes = listSlopes(
      matches.map((byTerm) => byTerm.reduce((sum, match, at) => sum + match * importances[at]!, 0)),
      isRight,
    );
    return importances.map(
      (importance, at) =>
        importance * slopes.reduce((sum, slope, file) => sum + slope * matches[file]![at]!, 0),
    );
  };
}

function lesson(from: Case, rows: Float32Array[], isRight: boolean[], loss: typeof listSlopes): Lesson {
  return { from, rows, isRight, slopes: (outputs) => loss(outputs, isRight) };
}

/** Kept even when no contender is right, so that scores count the miss. */
export function fileLesson(from: Case, search: Search): Lesson {
  const rows = signalRows(search, Object.keys(SIGNALS)).map((row) => Float32Array.from(row));
  return lesson(
    from,
    rows,
    search.contenders.map((contender) => isAnswer(from, contender)),
    listSlopes,
  );
}

export function symbolLessons(from: Case, search: Search): Lesson[] {
  return from.gold.flatMap((answer) => {
    const contender = search.contenders.find(({ file }) => file.path === answer.path);
    if (!contender || !answer.lines) return [];
    const regions = judgeRegions(contender);
    return lesson(
      from,
      rowsOf(REGION_INPUTS, regions),
      regions.map(({ lines }) => overlaps(answer, ...lines)),
      logisticSlopes,
    );
  });
}

export function confidenceLessons(
  from: Case,
  search: Search,
  model: Pick<Model, 'files'>,
): { useful: Lesson; first: Lesson } | undefined {
  const ranked = orderContenders(search, model.files);
  if (ranked.length === 0) return undefined;
  const rows = rowsOf(CONFIDENCE_INPUTS, [{ search, ranked }]);
  const within = (count: number): boolean[] => [
    ranked.slice(0, count).some(({ contender }) => isAnswer(from, contender)),
  ];
  return {
    useful: lesson(from, rows, within(SHORTLIST_LENGTH), logisticSlopes),
    first: lesson(from, rows, within(1), logisticSlopes),
  };
}
