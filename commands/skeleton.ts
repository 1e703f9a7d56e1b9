import { skeletonOf, skeletonText } from '../lib/views/skeleton.ts';
import { positiveInteger, report, type CommandDefinition } from './cli/command.ts';
import { currentSituation, scopeOf } from './cli/current.ts';

export default {
  summary: "Print the repository's signatures, the most central files first",
  readOnly: true,
  define(command, terminal) {
    command
      .argument('[dir]', 'look only under this folder')
      .option(
        '--budget <n>',
        'the most tokens to print (default: every signature)',
        positiveInteger('--budget'),
      )
      .option('--json', 'print the result as JSON')
      .action(async (dir, options) => {
        const folder = scopeOf(terminal, dir);
        const skeleton = await skeletonOf(folder, await currentSituation(terminal), options.budget);
        report(terminal, options, skeleton, (data) => skeletonText(data) || 'There is no source code here.');
      });
  },
} satisfies CommandDefinition;
