import { printable, readOrFail } from '../lib/views/source.ts';
import { positiveInteger, report, situationAt, type CommandDefinition } from './cli/command.ts';

const DEFAULT_BUDGET = 2000;

const HELP = `
It gives up padding, then bodies, then comments, then all but signatures, and then the last signatures.
Source still parses, and a comment gives the lines of each omission.

Example:
  skimline squeeze src/cart.py --budget 800 --focus "refund rounding"`;

export default {
  summary: 'Print a file within a budget of tokens',
  readOnly: true,
  define(command, terminal) {
    command
      .argument('<file>')
      .option('--budget <n>', 'the most tokens to print', positiveInteger('--budget'), DEFAULT_BUDGET)
      .option('--focus <text>', 'keep what matches these words longest')
      .option('--json', 'print the result as JSON')
      .addHelpText('after', HELP)
      .action(async (file, { budget, focus, ...options }) => {
        const { path, text } = readOrFail(situationAt(terminal).tree, file, terminal.cwd);
        const { squeeze } = await import('../lib/views/squeeze/squeeze.ts');
        const squeezed = await squeeze(
          path,
          printable(text.endsWith('\n') ? text : `${text}\n`),
          budget,
          focus,
        );
        // Printing adds the last line break.
        report(terminal, options, { path, budget, ...squeezed }, (result) => result.text.replace(/\n$/, ''));
      });
  },
} satisfies CommandDefinition;
