import { resolve } from 'node:path';
import { Failure } from './failure.ts';
import type { Environment } from './home.ts';
import { NEUTRAL_FOLDER } from './runtime.ts';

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

/**
 * `git status` pipes files through the filter programs that the repository's own settings name, and an archive can
 * bring such settings along. The user's global filters, such as Git LFS, stay.
 */
function withoutOwnFilters(dir: string, env: Environment): Environment {
  const listed = git(dir, ['config', '--list', '--name-only', '--show-scope', '-z'], env) ?? '';
  const keys = listed.matchAll(/(?:^|\0)(?:local|worktree)\0(filter\.[^\0]*)/g);
  const emptied: Record<string, string> = {};
  let count = Number(env.GIT_CONFIG_COUNT ?? 0);
  for (const [, key] of keys) {
    emptied[`GIT_CONFIG_KEY_${count}`] = key!;
    emptied[`GIT_CONFIG_VALUE_${count++}`] = '';
  }
  return { ...env, ...emptied, GIT_CONFIG_COUNT: String(count) };
}

/** Git's output, or undefined where there is no git binary. Throws a Failure with git's own message. */
export function gitBytes(dir: string, args: string[], env: Environment, input?: string): Buffer | undefined {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  if (args[0] === 'status') {
    // A submodule's files would go through its own filters.
    args = ['status', '--ignore-submodules=dirty', ...args.slice(1)];
    env = withoutOwnFilters(dir, env);
  }
  const { error, status, stdout, stderr } = spawnSync(
    'git',
    [
      '-C',
      resolve(dir),
      '-c',
      'core.fsmonitor=false',
      '-c',
      'core.quotePath=false',
      '-c',
      'log.showSignature=false',
      ...args,
    ],
    {
      cwd: NEUTRAL_FOLDER,
      env: gitEnvironment(env),
      input,
      maxBuffer: 2 ** 31,
      timeout: 120_000,
      windowsHide: true,
    },
  );
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') return undefined;
  if (error) throw error;
  if (status !== 0) throw new Failure(`git ${args[0]}: ${stderr.toString().trim()}`);
  return stdout;
}

export function git(dir: string, args: string[], env: Environment): string | undefined {
  return gitBytes(dir, args, env)?.toString();
}

/** The commit that is checked out. It is empty before the first. */
export function headOf(dir: string, env: Environment): string | undefined {
  return git(dir, ['rev-parse', '--revs-only', 'HEAD'], env)?.trim();
}
