import { marked } from '../lib/memory/marks.ts';
import { recall } from '../lib/memory/recall.ts';
import { positiveInteger, report, situationAt, type CommandDefinition } from './cli/command.ts';
import { renderMemories } from './render/memories.ts';

export default {
  summary: 'Search decisions, notes and past turns',
  slash: { name: 'recall', freeText: true },
  readOnly: true,
  define(command, terminal) {
    command
      .argument('<query...>', 'what you are looking for')
      .option('--limit <count>', 'how many to list', positiveInteger('--limit'), 5)
      .option('--json', 'print JSON')
      .action(async (words, options) => {
        const memories = await marked(situationAt(terminal), (shelves) =>
          recall(shelves, words.join(' '), options.limit),
        );
        report(terminal, options, { memories }, () => renderMemories(memories) || 'No memory matches.');
      });
  },
} satisfies CommandDefinition;
