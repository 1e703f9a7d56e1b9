/** Runs the shipped ranker at each case's commit, beside plain BM25 and context-os. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isOnTarget, mean, rankOfAnswer, RANKS_SCORED, scoreOf } from '../lib/rank/backtest/score.ts';
import { hintOf, type Hint } from '../lib/rank/hint.ts';
import type { Model } from '../lib/rank/network.ts';
import { rank, SHORTLIST_LENGTH, type Ranking } from '../lib/rank/rank.ts';
import weights from '../lib/rank/weights.json';
import { bm25Baseline, contextOsBaseline, type Baseline } from './ranking/baselines.ts';
import { afterAnotherSubject, atTheirCommits, groupBy, loadCases, type Case } from './ranking/cases.ts';
import { backgroundOf } from './ranking/examples.ts';
import { FOLDS_FILE, rankingCommand } from './ranking/options.ts';
import { isKeptAside } from './ranking/recipes.ts';
import { cellOf, percent } from './ranking/report.ts';
import { quantile } from './speed/timing.ts';

interface Result extends Case, Ranking {
  hint: Hint | undefined;
}

const command = rankingCommand()
  .option('--unseen', 'rank each repository with the model that evals/fit-ranker.ts fitted without it')
  .option('--changed-subject', 'put an unrelated query of the same repository before each one')
  .option('--context-os <checkout>', 'a clone of sravan27/context-os to compare with')
  .parse();
const { clones, cache, unseen, contextOs, changedSubject } = command.opts();
const given = loadCases(command.processedArgs[0]);
const cases = changedSubject ? afterAnotherSubject(given, () => true) : given;
const folds = unseen
  ? (JSON.parse(readFileSync(join(cache, FOLDS_FILE), 'utf8')) as Record<string, Model>)
  : {};

const results: Result[] = [];
for await (const [each, snapshot] of atTheirCommits(cases, clones, cache)) {
  const model = folds[each.repo] ?? weights;
  const ranking = await rank(each.query, snapshot, {
    limit: RANKS_SCORED,
    background: backgroundOf(each, snapshot.index, model.terms),
    model,
  });
  const hint = hintOf(
    { ...ranking, candidates: ranking.candidates.slice(0, SHORTLIST_LENGTH) },
    snapshot.tree,
    true,
  );
  results.push({ ...each, ...ranking, hint });
}

const compared = { cases: cases.filter(({ set }) => set !== 'prompts' && set !== 'derived'), clones, cache };
const baselines = {
  'BM25, no tests': await bm25Baseline(compared),
  'context-os': await contextOsBaseline(compared, contextOs),
};

const rankOf = ({ candidates, gold }: Result): number =>
  rankOfAnswer(
    candidates.map(({ path }) => path),
    gold,
  );
const isHelpful = ({ hint, gold }: Result): boolean => rankOfAnswer(hint?.paths ?? [], gold) < Infinity;

function baselineCell(baseline: Baseline, group: Result[]): string {
  return group.every(baseline)
    ? cellOf(scoreOf(group.map((each) => rankOfAnswer(baseline(each)!, each.gold))))
    : '';
}

function orderRow(group: Result[]): object {
  const located = group.filter((each) => rankOf(each) === 1 && each.gold[0]!.lines);
  const lengths = located.map(({ candidates: [first] }) => first!.end - first!.start + 1);
  return {
    cases: group.length,
    Skimline: cellOf(scoreOf(group.map(rankOf))),
    ...Object.fromEntries(
      Object.entries(baselines).map(([name, baseline]) => [name, baselineCell(baseline, group)]),
    ),
    'lines right':
      located.length > 0
        ? percent(mean(located.map(({ candidates, gold }) => isOnTarget(candidates[0]!, gold))))
        : '',
    'median, most lines': located.length > 0 ? `${quantile(lengths, 0.5)}, ${Math.max(...lengths)}` : '',
  };
}

function hintRow(group: Result[]): object {
  const [needing, idle] = [
    group.filter(({ gold }) => gold.length > 0),
    group.filter(({ gold }) => gold.length === 0),
  ];
  const given = group.filter(({ hint }) => hint);
  const withSource = given.filter(({ hint }) => hint!.source);
  return {
    'hint holds a right file': percent(mean(needing.map(isHelpful))),
    'speaks when none is opened': idle.length > 0 ? percent(mean(idle.map(({ hint }) => Boolean(hint)))) : '',
    'hints given': given.length,
    'of them right': percent(mean(given.map(isHelpful))),
    'chance claimed': percent(mean(given.map(({ confidence }) => confidence.useful))),
    'with source': withSource.length,
    'its file right':
      withSource.length > 0 ? percent(mean(withSource.map((each) => rankOf(each) === 1))) : '',
  };
}

function printTable(groups: Iterable<[string, Result[]]>, rowOf: (group: Result[]) => object): void {
  const sorted = [...groups].sort(([a], [b]) => (a < b ? -1 : 1));
  console.table(Object.fromEntries(sorted.map(([name, group]) => [name, rowOf(group)])));
}

const setOf = (each: Result): string =>
  each.set === 'prompts' ? `prompts, ${isKeptAside(each) ? 'later' : 'earlier'}` : each.set;
const answerable = results.filter(({ gold }) => gold.length > 0);
const byLanguage = groupBy(
  answerable.filter(({ set }) => set !== 'prompts'),
  ({ set, lang }) => `${set}: ${lang}`,
);
console.log('Hit@1 / Hit@5 / MRR@10');
printTable([...groupBy(answerable, setOf), ...byLanguage], orderRow);
printTable(groupBy(results, setOf), hintRow);
