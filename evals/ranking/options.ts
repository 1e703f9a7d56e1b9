import { Command } from '@commander-js/extra-typings';
import { join } from 'node:path';

/** The arguments that every ranking script takes. */
export function rankingCommand() {
  return new Command()
    .argument('<cases...>', 'case files, in JSON Lines')
    .requiredOption('--clones <folder>', 'a folder with a clone of each repository, named owner+name')
    .option(
      '--cache <folder>',
      'where the index of each commit is kept',
      join(import.meta.dirname, '../.cache/ranking'),
    );
}

export const FOLDS_FILE = 'folds.json';
