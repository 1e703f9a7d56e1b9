import { hasNewHistory } from '../lib/index/behind.ts';
import { hotspotsIn } from '../lib/views/lookup/files.ts';
import { positiveInteger, report, type CommandDefinition } from './cli/command.ts';
import { currentSituation, scopeOf } from './cli/current.ts';
import { renderHotspots } from './render/look-ups.ts';

export default {
  summary: 'List the files that recent commits changed most often',
  readOnly: true,
  slash: { name: 'hot' },
  define(command, terminal) {
    command
      .argument('[dir]', 'look only under this folder')
      .option('--limit <n>', 'how many files to list', positiveInteger('--limit'), 15)
      .option('--json', 'print the result as JSON')
      .action(async (dir, options) => {
        const folder = scopeOf(terminal, dir);
        const sources = await currentSituation(terminal, ({ repo, index, env }) =>
          hasNewHistory(repo, index, env),
        );
        const files = hotspotsIn(folder, options.limit, sources);
        report(terminal, options, { commits: sources.index.commitCount, files }, renderHotspots);
      });
  },
} satisfies CommandDefinition;
