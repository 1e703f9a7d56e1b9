import { lstatSync, rmSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { ifPresent } from '../lib/repo/failure.ts';
import { homeDir, type Environment } from '../lib/repo/home.ts';
import { readText } from '../lib/repo/text.ts';
import { isOwnFile, OWN_MARK } from './edit.ts';
import { currentRuntime, launcherDir, shellWord } from './locations.ts';
import { replaceFile } from './replace-file.ts';

/** Claude Code's own installer uses this folder on every platform, so it is on most users' PATH. */
const userBin = (env: Environment): string => join(homeDir(env), '.local', 'bin');

/** The launchers that are missing or ours. Another program of the same name is left alone. */
function launchers(env: Environment): [path: string, script: string][] {
  const cli = join(currentRuntime(env), 'cli.cjs');
  const scripts = {
    skimline: `#!/bin/sh\n# ${OWN_MARK}\nexec node ${shellWord(cli)} "$@"\n`,
    // cmd reads a script in the console's code page, so the user's name comes from the variable.
    ...(process.platform === 'win32' && {
      'skimline.cmd': `@rem ${OWN_MARK}\r\n@node "%LOCALAPPDATA%\\skimline\\current\\cli.cjs" %*\r\n`,
    }),
  };
  return [launcherDir(env), userBin(env)]
    .flatMap((folder) =>
      Object.entries(scripts).map<[string, string]>(([name, text]) => [join(folder, name), text]),
    )
    .filter(([path]) => !ifPresent(() => lstatSync(path)) || isOwnFile(readText(path)));
}

export function pendingLaunchers(env: Environment): [path: string, script: string][] {
  return launchers(env).filter(([path, script]) => readText(path) !== script);
}

export function installLaunchers(env: Environment): void {
  for (const [path, script] of pendingLaunchers(env)) replaceFile(path, script, 0o755);
}

export function removeLaunchers(env: Environment): void {
  for (const [path] of launchers(env)) rmSync(path, { force: true });
}

/** What to tell a user whose shell would not find `skimline`. */
export function pathAdvice(env: Environment): string | undefined {
  const onPath = (env.PATH ?? '').split(delimiter).map((folder) => resolve(folder));
  if (onPath.includes(userBin(env)) || onPath.includes(launcherDir(env))) return undefined;
  return `To type \`skimline\` in your own shell, add ${userBin(env)} to your PATH.`;
}
