import { existsSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { transcriptsAt, transcriptsOf } from '../lib/host/transcript-files.ts';
import { allMemories } from '../lib/memory/retention.ts';
import { EXPORT_HEADER, importMemories } from '../lib/memory/transfer.ts';
import { Failure } from '../lib/repo/failure.ts';
import { PRIVATE_FILE } from '../lib/repo/state.ts';
import { report, situationAt, type CommandDefinition } from './cli/command.ts';

export default {
  summary: 'Export the memory, or import an export or past transcripts',
  define(command, terminal) {
    command
      .command('export')
      .description('Write all memories as JSON Lines')
      .argument('[file]', 'a new file (default: print them)')
      .action((file) => {
        const memories = allMemories(situationAt(terminal));
        const text = [EXPORT_HEADER, ...memories].map((record) => JSON.stringify(record)).join('\n');
        if (file === undefined) return terminal.print(text);
        const path = resolve(terminal.cwd, file);
        if (existsSync(path)) throw new Failure(`${file} exists already. Choose another name.`, 2);
        writeFileSync(path, `${text}\n`, { mode: PRIVATE_FILE });
        terminal.print(`Exported ${memories.length} to ${path}`);
      });

    command
      .command('import')
      .description('Add the memories of exports, and the turns of transcripts')
      .argument('[paths...]', "exports, transcripts or folders (default: this repository's transcripts)")
      .option('--json', 'print JSON')
      .action((paths, options) => {
        const situation = situationAt(terminal);
        const sources =
          paths.length > 0 ? transcriptsAt(paths, terminal.cwd) : transcriptsOf(situation.repo, terminal.env);
        const imported = importMemories(sources, situation);
        const { added, known, forgotten } = imported;
        if (added + known + forgotten === 0)
          throw new Failure(
            `No memories or turns found ${paths.length > 0 ? `in ${paths.join(', ')}` : 'for this repository'}.`,
          );
        report(
          terminal,
          options,
          imported,
          () => `Imported ${added}; ${known} known already; ${forgotten} left out as forgotten.`,
        );
      });
  },
} satisfies CommandDefinition;
