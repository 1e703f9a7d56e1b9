import { recall } from '../lib/memory/recall.ts';
import { allMemories } from '../lib/memory/select.ts';
import { marked } from '../lib/memory/timeline.ts';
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
        const situation = situationAt(terminal);
        const all = allMemories(situation);
        const memories = await marked(recall(all, words.join(' '), options.limit), all, situation);
        report(terminal, options, { memories }, () => renderMemories(memories) || 'No memory matches.');
      });
  },
} satisfies CommandDefinition;
