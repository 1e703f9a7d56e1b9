import { Failure } from './failure.ts';
import type { Environment } from './home.ts';

/** Set inside git hooks and by some editors; they would point git at another repository than ours. */
const REDIRECTING = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;

function gitEnvironment(env: Environment): Environment {
  const inherited = Object.entries(env).filter(([name]) => !REDIRECTING.test(name));
  // No index.lock, and no download into a partial clone.
  return {
    ...Object.fromEntries(inherited),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'file',
  };
}

/** Git's output, or undefined where there is no git binary. Throws a Failure with git's own message. */
export function gitBytes(dir: string, args: string[], env: Environment, input?: string): Buffer | undefined {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { error, status, stdout, stderr } = spawnSync(
    'git',
    ['-c', 'core.fsmonitor=false', '-c', 'core.quotePath=false', '-c', 'log.showSignature=false', ...args],
    { cwd: dir, env: gitEnvironment(env), input, maxBuffer: 2 ** 31, timeout: 120_000, windowsHide: true },
  );
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') return undefined;
  if (error) throw error;
  if (status !== 0) throw new Failure(`git ${args[0]}: ${stderr.toString().trim()}`);
  return stdout;
}

export function git(dir: string, args: string[], env: Environment): string | undefined {
  return gitBytes(dir, args, env)?.toString();
}
