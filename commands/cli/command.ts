import type { Command } from '@commander-js/extra-typings';
import type { Situation } from '../../lib/host/intervention.ts';
import { liveSituation } from '../../lib/host/situation.ts';
import { Failure } from '../../lib/repo/failure.ts';
import type { Environment } from '../../lib/repo/home.ts';
import { openRepo } from '../../lib/repo/root.ts';

/** Where a command runs: a shell, or a slash command whose output the prompt hook shows. */
export interface Terminal {
  cwd: string;
  env: Environment;
  now: number;
  /** True when a person is there to see progress and to answer questions. */
  interactive: boolean;
  /** The conversation that a slash command was typed in. */
  session?: { id: string; transcriptPath?: string };
  /** Writes a line, or several, to the output. */
  print(text: string): void;
  /** The same for remarks that are no part of the result. */
  warn(text: string): void;
  /** Set to 1 to report a finding. */
  exitCode: number;
}

/** The default export of each file in commands/. The file's name is the command's. */
export interface CommandDefinition {
  /** One line for the list in `--help`. */
  summary: string;
  /** Offers it in Claude Code as /name. With `freeText`, all that follows the name is one argument. */
  slash?: { name: string; freeText?: boolean };
  /** True when it changes nothing outside the state folder, so that users may allow it to the agent. */
  readOnly?: boolean;
  define(command: Command, terminal: Terminal): void;
}

export function situationAt({ cwd, env, now }: Terminal): Situation {
  return liveSituation(openRepo(cwd, env), env, now);
}

/** Prints the data as JSON when `--json` was given, and rendered otherwise. */
export function report<T>(
  terminal: Terminal,
  options: { json?: true },
  data: T,
  render: (data: T) => string,
): void {
  terminal.print(options.json ? JSON.stringify(data, null, 2) : render(data));
}

/** A parser for an option such as `--limit N`. */
export function positiveInteger(option: string): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
    throw new Failure(`${option} takes a whole number above 0, not "${text}"`, 2);
  };
}
