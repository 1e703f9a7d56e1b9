import { forget } from '../lib/memory/forget.ts';
import { allMemories, selectMemories } from '../lib/memory/select.ts';
import { Failure } from '../lib/repo/failure.ts';
import { report, situationAt, type CommandDefinition } from './cli/command.ts';

export default {
  summary: 'Erase memories for good',
  define(command, terminal) {
    command
      .argument('[ids...]', 'of memories or whole conversations')
      .option('--all', 'every turn, decision and note of this repository')
      .option('--json', 'print JSON')
      .action((ids, options) => {
        if (ids.length > 0 === Boolean(options.all)) throw new Failure('Give either ids or --all.', 2);
        const situation = situationAt(terminal);
        const all = allMemories(situation);
        const chosen = options.all ? all : ids.flatMap((id) => selectMemories(all, id));
        const forgotten = [...new Set(chosen.map(({ id }) => id))];
        forget(situation.repo, forgotten);
        report(
          terminal,
          options,
          { forgotten },
          () => `Erased ${forgotten.length} ${forgotten.length === 1 ? 'memory' : 'memories'}.`,
        );
      });
  },
} satisfies CommandDefinition;
