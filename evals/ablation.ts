/** Refits the file order without each group of signals, or each single one, and scores it on repositories left out. */
import { RANKS_SCORED, scoreOf } from '../lib/rank/backtest/score.ts';
import { evaluate } from '../lib/rank/network.ts';
import { SIGNAL_GROUPS, SIGNALS } from '../lib/rank/signals/index.ts';
import weights from '../lib/rank/weights.json';
import { groupBy, loadCases } from './ranking/cases.ts';
import type { Lesson } from './ranking/examples.ts';
import { fileAndSymbolLessons } from './ranking/folds.ts';
import { rankingCommand } from './ranking/options.ts';
import { fit, isKeptAside, RECIPES } from './ranking/recipes.ts';
import { cellOf } from './ranking/report.ts';

const command = rankingCommand().option('--each', 'leave out single signals instead of groups').parse();
const { clones, cache, each } = command.opts();
const { files } = await fileAndSymbolLessons(
  { cases: loadCases(command.processedArgs[0]), clones, cache },
  weights.terms,
);

/** Repositories are left out a quarter at a time, which is six times quicker than one by one. */
const FOLDS = 4;
const repos = [...new Set(files.map(({ from }) => from.repo))].sort();
const foldOf = ({ from }: Lesson): number => (from.set === 'prompts' ? -1 : repos.indexOf(from.repo) % FOLDS);

function scoresWithout(dropped: readonly string[]): object {
  const names = Object.keys(SIGNALS);
  const lessons = files.map((lesson) => ({
    ...lesson,
    rows: lesson.rows.map((row) => row.map((value, at) => (dropped.includes(names[at]!) ? 0 : value))),
  }));
  const ranks = Array.from({ length: FOLDS }).flatMap((_, fold) => {
    const network = fit(
      'files',
      lessons.filter((lesson) => foldOf(lesson) !== fold),
      RECIPES.files,
    );
    return lessons
      .filter((lesson) => foldOf(lesson) === fold || (fold === 0 && isKeptAside(lesson.from)))
      .map(({ from, rows, isRight }) => {
        const scores = rows.map((row) => evaluate(network, row));
        const best = Math.max(...scores.filter((_, at) => isRight[at]));
        const rank = 1 + scores.filter((score) => score > best).length;
        return { set: from.set, rank: best > -Infinity && rank <= RANKS_SCORED ? rank : Infinity };
      });
  });
  const bySet = [...groupBy(ranks, ({ set }) => set)];
  return Object.fromEntries(
    bySet.map(([set, group]) => [set, cellOf(scoreOf(group.map(({ rank }) => rank)))]),
  );
}

const units = each
  ? Object.keys(SIGNALS).map((name) => [name, { [name]: SIGNALS[name] }] as const)
  : Object.entries(SIGNAL_GROUPS);
const rows = units.map(([name, signals]) => [`without ${name}`, scoresWithout(Object.keys(signals))]);
console.table({ 'all signals': scoresWithout([]), ...Object.fromEntries(rows) });
