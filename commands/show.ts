import { splitLines } from '../lib/repo/text.ts';
import { printable } from '../lib/views/source.ts';
import { positiveInteger, report, type CommandDefinition } from './cli/command.ts';
import { lookUpOrFail } from './cli/look-up.ts';
import { renderShown } from './render/look-ups.ts';

export default {
  summary: 'Print the source of a symbol',
  readOnly: true,
  define(command, terminal) {
    command
      .argument('<symbol>', 'a name, such as total or Cart.total')
      .option('--file <path>', 'look only in this file')
      .option('--limit <n>', 'how many definitions to print', positiveInteger('--limit'), 3)
      .option('--json', 'print the result as JSON')
      .action(async (symbol, options) => {
        const { sources, entries } = await lookUpOrFail(terminal, symbol, options.file);
        const definitions = entries.slice(0, options.limit).map(({ located }) => {
          const lines = splitLines(printable(sources.tree.read(located.path) ?? ''));
          return { ...located, source: lines.slice(located.start - 1, located.end).join('\n') };
        });
        const others = entries.slice(options.limit).map(({ located }) => located);
        report(terminal, options, { definitions, others }, renderShown);
      });
  },
} satisfies CommandDefinition;
