/** Fits lib/rank/weights.json, and keeps beside the cache one model for each repository that was fitted without it. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAnotherSubject, loadCases } from './ranking/cases.ts';
import { ALL, fitModels } from './ranking/folds.ts';
import { FOLDS_FILE, rankingCommand } from './ranking/options.ts';

const command = rankingCommand()
  .option('--no-folds', 'fit only the model that ships: quicker, but overconfident')
  .parse();
const { clones, cache, folds } = command.opts();
// Without some changes of subject, the words of earlier prompts would be trusted too far.
const cases = afterAnotherSubject(loadCases(command.processedArgs[0]), (at) => at % 10 === 0);

const repos = folds ? new Set(cases.map(({ repo }) => repo)) : [];
const models = await fitModels({ cases, clones, cache }, [ALL, ...repos], (name) =>
  console.log(`Fitting ${name}`),
);
writeFileSync(join(import.meta.dirname, '../lib/rank/weights.json'), `${JSON.stringify(models.get(ALL))}\n`);
if (folds) writeFileSync(join(cache, FOLDS_FILE), JSON.stringify(Object.fromEntries(models)));
