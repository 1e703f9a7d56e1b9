import { join } from 'node:path';
import { dataDir, type Environment } from '../lib/repo/home.ts';

/** A link to the runtime in use. Hooks name this path, which no upgrade changes. */
export function currentRuntime(env: Environment): string {
  return join(dataDir(env), 'current');
}

/** Finds the path of a bundle there, in a hook's command or in the text of a settings file. */
export const NAMES_OUR_HOOK = /skimline[\\/]+current[\\/]+[\w-]+\.cjs/;

export function bundleOf(event: string): string {
  return `hook${event.replace(/[A-Z]/g, '-$&').toLowerCase()}.cjs`;
}

/** Holds the `skimline` launcher and nothing else, so that it is safe on the agent's PATH. */
export function launcherDir(env: Environment): string {
  return join(dataDir(env), 'bin');
}

/** One word for a POSIX shell. shell-quote is not used: it leaves a backslash before `!` that sh keeps. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
