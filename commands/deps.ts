import { inline } from '../lib/host/block.ts';
import { hasChanged } from '../lib/index/behind.ts';
import { Failure } from '../lib/repo/failure.ts';
import { dependenciesOf } from '../lib/views/lookup/files.ts';
import { readOrFail } from '../lib/views/source.ts';
import { positiveInteger, report, situationAt, type CommandDefinition } from './cli/command.ts';
import { currentSituation } from './cli/current.ts';
import type { Indexed } from './cli/indexed.ts';
import { renderDependencies } from './render/look-ups.ts';

/** Looks at the file, its neighbours in the graph, and the files that were being worked on. */
function mayBeOutdated(path: string, { repo, index, now }: Indexed): boolean {
  const id = index.find(path)?.id;
  if (id === undefined) return true;
  const ids = [id, ...index.imports(id), ...index.importers(id), ...index.summary.changed];
  return hasChanged(
    repo,
    ids.map((each) => index.file(each)),
    now,
  );
}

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
        const sources = await currentSituation(terminal, (situation) => mayBeOutdated(path, situation));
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
