import spawn from 'cross-spawn';
import { writePlugin } from '../installer/plugin.ts';
import { endOfClient, passOn, type Ending } from '../lib/host/child.ts';
import { Failure } from '../lib/repo/failure.ts';
import { findRepo } from '../lib/repo/root.ts';
import { isSwitchedOff } from '../lib/repo/settings.ts';
import { temporaryFolder } from '../lib/repo/temporary.ts';
import type { CommandDefinition, Terminal } from './cli/command.ts';

/** The hooks come as a plugin for this run alone, which gives way to an install where there is one. */
async function launch(args: string[], terminal: Terminal): Promise<Ending> {
  using plugin = temporaryFolder();
  writePlugin(plugin.path, process.platform !== 'win32');
  const env = { ...terminal.env, SKIMLINE_STRICT: '1', SKIMLINE_OUTLINES: '1' };
  const options = { cwd: terminal.cwd, env, stdio: 'inherit' } as const;
  // In one word, since the option would otherwise take a prompt that follows it.
  return await endOfClient(spawn('claude', [`--plugin-dir=${plugin.path}`, ...args], options), terminal);
}

export default {
  summary: 'Start Claude Code for one run in which every sizeable source file is outlined first',
  define(command, terminal) {
    command
      .argument('[arguments...]', 'passed on to claude')
      .allowUnknownOption()
      .passThroughOptions()
      .action(async (args) => {
        if (isSwitchedOff(terminal.env.SKIMLINE))
          throw new Failure('SKIMLINE=0 turns all hooks off. Unset it first.');
        if (!findRepo(terminal.cwd, terminal.env)) {
          throw new Failure(
            'This folder is in no git repository. Run `skimline index` here first, or start in one.',
          );
        }
        terminal.exitCode = passOn(await launch(args, terminal));
      });
  },
} satisfies CommandDefinition;
