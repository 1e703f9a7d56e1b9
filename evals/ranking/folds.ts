import type { Model, Network } from '../../lib/rank/network.ts';
import weights from '../../lib/rank/weights.json';
import { atTheirCommits, type Case } from './cases.ts';
import {
  confidenceLessons,
  fileLesson,
  searchCase,
  symbolLessons,
  termLesson,
  type Lesson,
} from './examples.ts';
import { fit, isKeptAside } from './recipes.ts';
import { seededRandom, shuffled } from './train.ts';

export interface Data {
  cases: Case[];
  clones: string;
  cache: string;
}

/** The model that ships is fitted on every repository. */
export const ALL = '*';

const SMALL_TALK_WORDS = 10;

/**
 * The prompts come from one repository. Its short ones that opened nothing are also put to the others, half of them
 * as a first prompt, so that silence is not learnt as a trait of that repository or of late turns.
 */
function smallTalkElsewhere(cases: readonly Case[]): Case[] {
  const isSmallTalk = (each: Case): boolean =>
    each.gold.length === 0 && !isKeptAside(each) && each.query.split(/\s+/).length <= SMALL_TALK_WORDS;
  const places = shuffled(
    cases.filter(({ set }) => set !== 'prompts'),
    seededRandom(1),
  );
  return cases
    .filter(isSmallTalk)
    .slice(0, places.length)
    .map(({ query }, at) => ({
      ...places[at]!,
      set: 'small talk',
      query,
      gold: [],
      earlier: at % 2 === 0 ? [] : [places[at]!.query],
      turn: at % 2 === 0 ? 0 : 1 + (at % 7),
    }));
}

export async function fileAndSymbolLessons(
  { cases, clones, cache }: Data,
  terms: Network,
): Promise<Record<'files' | 'symbols', Lesson[]>> {
  const lessons = { files: [] as Lesson[], symbols: [] as Lesson[] };
  for await (const [each, { index }] of atTheirCommits(
    cases.filter(({ gold }) => gold.length > 0),
    clones,
    cache,
  )) {
    const search = searchCase(each, index, terms);
    lessons.files.push(fileLesson(each, search));
    lessons.symbols.push(...symbolLessons(each, search));
  }
  return lessons;
}

/** A fold leaves out one repository. Prompts are split by time instead, as no other repository has any. */
function without(fold: string, lessons: readonly Lesson[]): Lesson[] {
  return lessons.filter(({ from }) => from.repo !== fold || from.set === 'prompts');
}

/**
 * Fits one model for each fold. Each network learns from the output of those before it; the confidence networks see
 * only rankings made by a model that had not met the repository, so that their chances hold for a new one.
 */
export async function fitModels(
  data: Data,
  folds: readonly string[],
  onStage: (name: string) => void,
): Promise<Map<string, Model>> {
  const { cases, clones, cache } = data;
  const models = new Map(folds.map((fold) => [fold, { ...weights } as Model]));
  function fitAll(name: keyof Model, lessons: readonly Lesson[]): void {
    onStage(name);
    for (const [fold, model] of models) model[name] = fit(name, without(fold, lessons));
  }

  const termLessons: Lesson[] = [];
  for await (const [each, { index }] of atTheirCommits(
    cases.filter(({ gold }) => gold.length > 0),
    clones,
    cache,
  )) {
    termLessons.push(...[termLesson(each, searchCase(each, index, weights.terms)) ?? []].flat());
  }
  fitAll('terms', termLessons);

  const { files, symbols } = await fileAndSymbolLessons(data, models.get(ALL)!.terms);
  fitAll('files', files);
  fitAll('symbols', symbols);

  const confidence: Record<'useful' | 'first', Lesson>[] = [];
  for await (const [each, { index }] of atTheirCommits(
    [...cases, ...smallTalkElsewhere(cases)],
    clones,
    cache,
  )) {
    const model = models.get(each.repo) ?? models.get(ALL)!;
    confidence.push(...[confidenceLessons(each, searchCase(each, index, model.terms), model) ?? []].flat());
  }
  for (const name of ['useful', 'first'] as const)
    fitAll(
      name,
      confidence.map((lessons) => lessons[name]),
    );
  return models;
}
