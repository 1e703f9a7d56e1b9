import { remember } from '../lib/memory/remember.ts';
import { report, situationAt, type CommandDefinition } from './cli/command.ts';
import { renderMemories } from './render/memories.ts';

const TRAILING_OPTION = /\s--(file|symbol|supersedes)[ =](\S+)\s*$/;

/** A slash command passes all that was typed as one word, options at its end included. */
function splitOptions(typed: string): { text: string; file?: string; symbol?: string; supersedes?: string } {
  const match = TRAILING_OPTION.exec(typed);
  return match ? { ...splitOptions(typed.slice(0, match.index)), [match[1]!]: match[2] } : { text: typed };
}

export default {
  summary: 'Keep a decision or a note for later conversations',
  slash: { name: 'remember', freeText: true },
  define(command, terminal) {
    command
      .argument('<text...>', 'what to keep; "X because Y" is a decision with its reason')
      .option('--reason <text>', 'why it was decided')
      .option('--decision', 'a decision, though no reason is given')
      .option('--file <path>', 'the file that it is about')
      .option('--symbol <name>', 'the symbol that it is about')
      .option('--supersedes <id>', 'the decision or note that it replaces')
      .option('--json', 'print JSON')
      .action(async (words, options) => {
        const { cwd, env, session } = terminal;
        const typed = session ? splitOptions(words.join(' ')) : { text: words.join(' ') };
        const wish = { ...options, ...typed, cwd, session: session?.id ?? env.CLAUDE_CODE_SESSION_ID };
        const note = await remember(wish, situationAt(terminal));
        report(terminal, options, note, () => `Remembered ${renderMemories([note])}`);
      });
  },
} satisfies CommandDefinition;
