import { relatedTo } from '../lib/views/lookup/related.ts';
import { positiveInteger, report, type CommandDefinition } from './cli/command.ts';
import { lookUpOrFail } from './cli/look-up.ts';
import { renderRelated } from './render/look-ups.ts';

export default {
  summary: "List a symbol's callers, callees, subclasses and tests, and the files that change with it",
  readOnly: true,
  define(command, terminal) {
    command
      .argument('<symbol>', 'a name, such as total or Cart.total')
      .option('--file <path>', 'take the definition in this file')
      .option(
        '--limit <n>',
        'how many to list under each heading; JSON has all',
        positiveInteger('--limit'),
        10,
      )
      .option('--json', 'print the result as JSON')
      .action(async (symbol, options) => {
        const { sources, entries } = await lookUpOrFail(terminal, symbol, options.file);
        const others = entries.slice(1).map(({ located }) => located);
        const related = { ...(await relatedTo(entries[0]!, sources)), others };
        report(terminal, options, related, (data) => renderRelated(data, options.limit));
      });
  },
} satisfies CommandDefinition;
