import { currentStructure } from '../lib/index/current.ts';
import { splitLines } from '../lib/repo/text.ts';
import { bulkKindOf, shapeOf } from '../lib/views/shape.ts';
import { printable, readOrFail } from '../lib/views/source.ts';
import { report, situationAt, type CommandDefinition } from './cli/command.ts';
import { renderOutline } from './render/look-ups.ts';

export default {
  summary: "List a file's symbols, with their signatures and lines",
  readOnly: true,
  define(command, terminal) {
    command
      .argument('<file>')
      .option('--json', 'print the result as JSON')
      .action(async (file, options) => {
        const situation = situationAt(terminal);
        const { path, text } = readOrFail(situation.tree, file, terminal.cwd);
        const lines = text ? splitLines(text.replace(/\r?\n$/, '')) : [];
        const isMinified = bulkKindOf(path, text) && text.length > 1000 * lines.length;
        const {
          language,
          symbols = [],
          damage = 0,
        } = (!isMinified && (await currentStructure(situation, path))) || {};
        const safe = symbols.length > 0 || lines.length === 0 ? undefined : printable(text);
        const shape = safe && shapeOf(safe, splitLines(safe).slice(0, lines.length));
        report(
          terminal,
          options,
          { path, language, lines: lines.length, damage, symbols, shape: shape || undefined },
          renderOutline,
        );
      });
  },
} satisfies CommandDefinition;
