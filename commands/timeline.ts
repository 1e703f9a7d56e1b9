import { lookUp } from '../lib/memory/look-up.ts';
import { marked } from '../lib/memory/marks.ts';
import { latestOn, selectMemories } from '../lib/memory/select.ts';
import { latestConversations } from '../lib/memory/timeline.ts';
import { positiveInteger, report, situationAt, type CommandDefinition } from './cli/command.ts';
import { renderConversations, renderMemories } from './render/memories.ts';

export default {
  summary: 'List past conversations, the turns of one, or all that happened in a turn',
  readOnly: true,
  define(command, terminal) {
    command
      .argument('[id]', 'of a conversation or a memory; its first characters will do')
      .option('--notes', 'list decisions and notes in place of conversations')
      .option('--limit <count>', 'how many of the latest to list', positiveInteger('--limit'), 20)
      .option('--json', 'print JSON')
      .action(async (id, options) => {
        const situation = situationAt(terminal);
        const { limit } = options;
        if (id === undefined && !options.notes) {
          const conversations = lookUp(situation, ([, turns]) => latestConversations(turns, limit));
          return report(terminal, options, { conversations }, () => renderConversations(conversations));
        }
        const memories = await marked(situation, (shelves) =>
          id === undefined
            ? latestOn(shelves[0], limit, (note) => note.id).slice(-limit)
            : selectMemories(shelves, id),
        );
        report(
          terminal,
          options,
          { memories },
          () => renderMemories(memories, memories.length === 1) || 'There are no notes yet.',
        );
      });
  },
} satisfies CommandDefinition;
