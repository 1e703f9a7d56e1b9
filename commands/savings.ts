import { Failure } from '../lib/repo/failure.ts';
import { report, type CommandDefinition } from './cli/command.ts';
import { savingsAt } from './cli/savings-report.ts';
import { sinceDay } from './cli/since.ts';
import { renderCsv } from './render/savings-csv.ts';
import { renderSavings } from './render/savings.ts';

export default {
  summary: 'Show what Skimline saved, net, and where the rest of the bill went',
  slash: { name: 'savings' },
  define(command, terminal) {
    command
      .option(
        '--since <when>',
        'from a date, or over the last days or weeks (7d, 2w)',
        sinceDay(terminal.now),
      )
      .option('--all', 'every repository, not only this one')
      .option('--json', 'print JSON')
      .option('--csv', 'print CSV, one row a day')
      .action((options) => {
        if (options.json && options.csv) throw new Failure('Choose either --json or --csv.', 2);
        report(terminal, options, savingsAt(terminal, options), options.csv ? renderCsv : renderSavings);
      });
  },
} satisfies CommandDefinition;
