import { indexedCode, skeletonOf, skeletonText, type Code } from '../lib/views/skeleton/skeleton.ts';
import {
  positiveInteger,
  report,
  situationAt,
  type CommandDefinition,
  type Terminal,
} from './cli/command.ts';
import { currentSituation, scopeOf } from './cli/current.ts';

/** Where there is no index yet, parsing alone is quicker than building one. */
async function codeUnder(folder: string, terminal: Terminal): Promise<Code> {
  const situation = situationAt(terminal);
  const unindexed = situation.index
    ? undefined
    : await (await import('../lib/views/skeleton/unindexed.ts')).unindexedCode(folder, situation);
  return unindexed ?? indexedCode(folder, await currentSituation(terminal));
}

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
        const skeleton = await skeletonOf(await codeUnder(scopeOf(terminal, dir), terminal), options.budget);
        report(terminal, options, skeleton, (data) => skeletonText(data) || 'There is no source code here.');
      });
  },
} satisfies CommandDefinition;
