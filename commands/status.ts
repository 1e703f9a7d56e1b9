import { inline } from '../lib/host/block.ts';
import { indexStatus } from '../lib/index/status.ts';
import { openRepo } from '../lib/repo/root.ts';
import { report, type CommandDefinition } from './cli/command.ts';
import { renderIndexStatus } from './render/index-status.ts';

export default {
  summary: 'Show what the index holds and when it was last checked',
  readOnly: true,
  define(command, terminal) {
    command.option('--json', 'print the result as JSON').action((options) => {
      const repo = openRepo(terminal.cwd, terminal.env);
      const status = { root: repo.root, stateDir: repo.stateDir, index: indexStatus(repo) ?? null };
      report(terminal, options, status, ({ root, stateDir, index }) =>
        [
          `Root       ${inline(root)}`,
          `State      ${inline(stateDir)}`,
          index ? renderIndexStatus(index) : 'There is no index yet. `skimline index` builds it.',
        ].join('\n'),
      );
    });
  },
} satisfies CommandDefinition;
