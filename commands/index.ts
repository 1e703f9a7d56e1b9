import { indexStatus } from '../lib/index/status.ts';
import { openRepo } from '../lib/repo/root.ts';
import { report, type CommandDefinition } from './cli/command.ts';
import { buildIndex } from './cli/indexing.ts';
import { renderIndexStatus } from './render/index-status.ts';

export default {
  summary: 'Bring the index up to date, and wait until it is complete',
  readOnly: true,
  define(command, terminal) {
    command
      .option('--json', 'print the result as JSON')
      .addHelpText('after', '\nHooks do this in the background. Only files that changed are read again.')
      .action(async (options) => {
        const repo = openRepo(terminal.cwd, terminal.env);
        await buildIndex(repo, terminal);
        report(terminal, options, indexStatus(repo)!, renderIndexStatus);
      });
  },
} satisfies CommandDefinition;
