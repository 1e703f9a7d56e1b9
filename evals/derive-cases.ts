/** Prints further training cases, made from the history of the repositories that the given cases name. */
import { Command } from '@commander-js/extra-typings';
import { casesFromHistory } from '../lib/rank/backtest/cases.ts';
import { cloneOf, groupBy, loadCases } from './ranking/cases.ts';

const command = new Command()
  .argument('<cases...>', 'case files')
  .requiredOption('--clones <folder>', 'a folder with a clone of each repository')
  .option('--count <n>', 'commits to take from each repository', Number, 130)
  .parse();
const { clones, count } = command.opts();

for (const [repo, given] of groupBy(loadCases(command.processedArgs[0]), (each) => each.repo)) {
  const taken = new Set(given.map(({ commit }) => commit));
  for (const { role, ...derived } of casesFromHistory(cloneOf(clones, repo), process.env, count)) {
    // Reports group by this field, and here the kind of answer says more than the language.
    if (!taken.has(derived.commit)) console.log(JSON.stringify({ ...derived, repo, lang: role }));
  }
}
