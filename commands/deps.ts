import { inline } from '../lib/host/block.ts';
import { Failure } from '../lib/repo/failure.ts';
import { dependenciesOf } from '../lib/views/lookup/files.ts';
import { readOrFail } from '../lib/views/source.ts';
import { positiveInteger, report, situationAt, type CommandDefinition } from './cli/command.ts';
import { currentSituation } from './cli/current.ts';
import { renderDependencies } from './render/look-ups.ts';

export default {
  summary: 'List the files that a file imports, and those that import it',
  readOnly: true,
  slash: { name: 'deps' },
  define(command, terminal) {
    command
      .argument('<file>')
      .option(
        '--limit <n>',
        'how many to list in each direction; JSON has all',
        positiveInteger('--limit'),
        40,
      )
      .option('--json', 'print the result as JSON')
      .action(async (given, options) => {
        // Claude Code completes a path after an @.
        const name = terminal.session ? given.replace(/^@/, '') : given;
        const { path } = readOrFail(situationAt(terminal).tree, name, terminal.cwd);
        const sources = await currentSituation(terminal);
        const file = sources.index.find(path);
        if (!file)
          throw new Failure(
            `${inline(path)} is not in the index: it is new, ignored, generated or too large.`,
          );
        report(terminal, options, dependenciesOf(file, sources), (data) =>
          renderDependencies(data, options.limit),
        );
      });
  },
} satisfies CommandDefinition;
