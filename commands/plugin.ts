import { resolve } from 'node:path';
import { writePlugin } from '../installer/plugin.ts';
import { shellWord } from '../installer/locations.ts';
import type { CommandDefinition } from './cli/command.ts';

export default {
  summary: 'Write a self-contained Claude Code plugin and marketplace',
  define(command, terminal) {
    command
      .argument('<dir>', 'an empty folder, or one that this command wrote before')
      .option('--no-shell', 'start the hooks without a shell, for Windows; always so when run there')
      .addHelpText('after', '\nThe plugin needs Node on the PATH, and no npm install.')
      .action((dir, options) => {
        const folder = resolve(terminal.cwd, dir);
        writePlugin(folder, options.shell && process.platform !== 'win32');
        terminal.print(`Wrote the plugin to ${folder}. To install it:\n`);
        terminal.print(`  claude plugin marketplace add ${shellWord(folder)}`);
        terminal.print('  claude plugin install skimline@skimline');
      });
  },
} satisfies CommandDefinition;
