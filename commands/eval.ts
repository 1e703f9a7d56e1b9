import { backtest } from '../lib/rank/backtest/backtest.ts';
import { Failure } from '../lib/repo/failure.ts';
import { openRepo } from '../lib/repo/root.ts';
import { positiveInteger, report, type CommandDefinition } from './cli/command.ts';
import { withProgress } from './cli/progress.ts';
import { renderBacktest } from './render/backtest.ts';

function share(text: string): number {
  if (/^(?:0?\.\d+|0|1(?:\.0+)?)$/.test(text)) return Number(text);
  throw new Failure(`--min-mrr takes a number from 0 to 1, not "${text}"`, 2);
}

export default {
  summary: "Backtest the ranker on this repository's own history, beside plain BM25",
  define(command, terminal) {
    command
      .option('--commits <n>', 'how many recent changes to search for', positiveInteger('--commits'), 50)
      .option('--min-mrr <share>', 'exit with 1 when MRR@10 is below this', share)
      .option('--json', 'print the result as JSON')
      .addHelpText(
        'after',
        '\nEach search sees only the files and the history from before its commit. Nothing is changed.',
      )
      .action(async (options) => {
        const repo = openRepo(terminal.cwd, terminal.env);
        const result = await withProgress(terminal, (progress) =>
          backtest(repo, terminal.env, options.commits, (done, total) =>
            progress('Searching commits', done, total),
          ),
        );
        report(terminal, options, result, renderBacktest);
        if (result.skimline.mrr >= (options.minMrr ?? 0)) return;
        terminal.warn(`MRR@10 is ${result.skimline.mrr.toFixed(3)}, below the minimum of ${options.minMrr}.`);
        terminal.exitCode = 1;
      });
  },
} satisfies CommandDefinition;
