import { forget } from '../lib/memory/forget.ts';
import { lookUp } from '../lib/memory/look-up.ts';
import { allMemories } from '../lib/memory/retention.ts';
import { selectMemories } from '../lib/memory/select.ts';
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
        const chosen = options.all
          ? allMemories(situation)
          : lookUp(situation, (shelves) => ids.flatMap((id) => selectMemories(shelves, id)));
        const forgotten = [...new Set(chosen.map(({ id }) => id))];
        forget(forgotten, situation);
        report(
          terminal,
          options,
          { forgotten },
          () => `Erased ${forgotten.length} ${forgotten.length === 1 ? 'memory' : 'memories'}.`,
        );
      });
  },
} satisfies CommandDefinition;
