import { similarTo } from '../lib/views/lookup/definitions.ts';
import { positiveInteger, report, type CommandDefinition } from './cli/command.ts';
import { lookUp } from './cli/look-up.ts';
import { renderFound } from './render/look-ups.ts';

export default {
  summary: 'List where a symbol is defined',
  readOnly: true,
  slash: { name: 'find' },
  define(command, terminal) {
    command
      .argument('<symbol...>', 'a name, such as total or Cart.total, or some words of one')
      .option('--limit <n>', 'how many to list', positiveInteger('--limit'), 20)
      .option('--json', 'print the result as JSON')
      .action(async (words, options) => {
        const query = words.join(' ');
        const { sources, entries } = await lookUp(terminal, query);
        const exact = entries.length > 0;
        const all = exact ? entries : await similarTo(query, sources);
        const definitions = all.slice(0, options.limit).map(({ located }) => located);
        if (all.length === 0) terminal.exitCode = 1;
        report(terminal, options, { query, exact, definitions, total: all.length }, renderFound);
      });
  },
} satisfies CommandDefinition;
