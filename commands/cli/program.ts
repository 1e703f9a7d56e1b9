import { Command, CommanderError } from '@commander-js/extra-typings';
import { description, version } from '../../package.json';
import { isFailure, messageOf } from '../../lib/repo/failure.ts';
import { commandNames, loadCommand } from './catalogue.ts';
import type { Terminal } from './command.ts';

/** Runs one command line, and returns its exit code: 0, 1 for a finding or a failure, 2 for wrong usage. */
export async function runProgram(args: string[], terminal: Terminal): Promise<number> {
  const program = new Command('skimline')
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help for the usage.')
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.print(text.trimEnd()),
      writeErr: (text) => terminal.warn(text.trimEnd()),
    });

  const names = commandNames();
  for (const name of names.includes(args[0] ?? '') ? args.slice(0, 1) : names) {
    const definition = loadCommand(name);
    definition.define(
      program.command(name).summary(definition.summary).description(definition.summary),
      terminal,
    );
  }

  try {
    await program.parseAsync(args, { from: 'user' });
    return terminal.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    terminal.warn(`skimline: ${messageOf(error)}`);
    return isFailure(error) ? error.exitCode : 1;
  }
}
