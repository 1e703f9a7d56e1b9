import { Option } from '@commander-js/extra-typings';
import { DEFAULT_BUDGET, MIN_BUDGET } from '../../lib/logs/settings.ts';
import { Failure } from '../../lib/repo/failure.ts';
import { positiveInteger } from './command.ts';

/** `--budget`, as `logs` and `run` take it. */
export function logBudget() {
  return new Option('--budget <tokens>', 'the most tokens to print')
    .argParser((text) => {
      const budget = positiveInteger('--budget')(text);
      if (budget < MIN_BUDGET) throw new Failure(`--budget must be at least ${MIN_BUDGET} tokens`, 2);
      return budget;
    })
    .default(DEFAULT_BUDGET);
}
