import { Command, CommanderError, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { getSystemErrorMap } from 'node:util';
import { description, version } from '../../package.json';
import { Failure, isFailure, messageOf } from '../../lib/repo/failure.ts';
import { catalogue, loadCommand } from './catalogue.ts';
import type { Terminal } from './command.ts';

/** An empty word is mostly a variable that was not set, and as a path it would mean the current folder. */
function refuseEmptyValues(command: CommandUnknownOpts): void {
  const isEmpty = (value: unknown): boolean => typeof value === 'string' && !value.trim();
  const argument = command.registeredArguments.find((_, at) => isEmpty(command.args[at]));
  if (argument) throw new Failure(`The ${argument.name()} argument is empty.`, 2);
  const option = command.options.find((each) => isEmpty(command.getOptionValue(each.attributeName())));
  if (option) throw new Failure(`${option.long} is empty.`, 2);
}

/** Node's message for a file error leads with its code and its system call. */
function explain(error: unknown): string {
  const { errno = 0, path } = error as NodeJS.ErrnoException;
  const [code, meaning] = getSystemErrorMap().get(errno) ?? [];
  return path && code ? `${path}: ${meaning} (${code})` : messageOf(error);
}

function programFor(args: string[], terminal: Terminal): Command {
  const program = new Command('skimline')
    .description(description)
    .version(version)
    .commandsGroup('Help:')
    .helpCommand(true)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help for the usage.')
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.print(text.trimEnd()),
      writeErr: (text) => terminal.warn(text.trimEnd()),
      outputError: (text, write) => write(text.replace(/^error:/, 'skimline:')),
    })
    .configureHelp({ subcommandTerm: (each) => `${each.name()} ${each.usage().replace('[options] ', '')}` })
    .hook('preAction', (_, command) => refuseEmptyValues(command));

  const wanted = args.find((word) => word !== 'help' && word !== '--');
  for (const { name, topic, summary, usage } of catalogue()) {
    const command = program.command(name).description(summary).helpGroup(`${topic}:`);
    if (name === wanted) loadCommand(name).define(command, terminal);
    else command.usage(`[options] ${usage}`);
  }
  return program;
}

/** Runs one command line, and returns its exit code: 0, 1 for a finding or a failure, 2 for wrong usage. */
export async function runProgram(args: string[], terminal: Terminal): Promise<number> {
  try {
    await programFor(args, terminal).parseAsync(args, { from: 'user' });
    return terminal.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    terminal.warn(`skimline: ${explain(error)}`);
    return isFailure(error) ? error.exitCode : 1;
  }
}
