import { posix } from 'node:path';
import { stringOf, type Step } from '../../host/transcript.ts';
import { isFailure } from '../../repo/failure.ts';
import { git } from '../../repo/git.ts';
import type { Environment } from '../../repo/home.ts';
import { findRepo, type Repo } from '../../repo/root.ts';
import type { Tree } from '../../repo/tree.ts';
import { portablePath } from './overlay.ts';

/** The last commit before a moment: on the branch, if that still exists, or else on the one checked out. */
type CommitFinder = (branch: string, at: number) => string | undefined;

export function commitFinder(repo: Repo, env: Environment): CommitFinder {
  const logs = new Map<string, string[][]>();
  function logOf(name: string): string[][] {
    try {
      const args = ['log', '--first-parent', '--format=%ct %H', '--end-of-options', name, '--'];
      if (!logs.has(name))
        logs.set(
          name,
          (git(repo.root, args, env)?.split('\n') ?? []).filter(Boolean).map((line) => line.split(' ')),
        );
    } catch (error) {
      if (!isFailure(error)) throw error;
      logs.set(name, []);
    }
    return logs.get(name)!;
  }
  return (branch, at) => {
    for (const name of repo.git ? [...(branch ? [branch, `origin/${branch}`] : []), 'HEAD'] : []) {
      const commit = logOf(name).find(([seconds]) => Number(seconds) * 1000 <= at)?.[1];
      if (commit) return commit;
    }
    return undefined;
  };
}

const SAMPLED_PATHS = 30;

/** The repository's root as the transcript knew it: the folder under which most of its files are found. */
export function rootOf(steps: readonly Step[], tree: Tree | undefined, repo: Repo, env: Environment): string {
  const cwd = steps.find((step) => step.cwd)?.cwd ?? repo.root;
  const local = findRepo(cwd, env);
  if (local?.stateDir === repo.stateDir) return local.root;
  const paths = steps
    .flatMap((step) => (step.kind === 'call' && step.input.file_path ? stringOf(step.input.file_path) : []))
    .slice(0, SAMPLED_PATHS)
    .map((path) => portablePath(path, cwd));
  let best = { root: portablePath(cwd, '/'), found: 0 };
  for (let root = best.root; root !== '/'; root = posix.dirname(root)) {
    const found = paths.filter(
      (path) => path.startsWith(`${root}/`) && tree?.stat(path.slice(root.length + 1)),
    ).length;
    if (found > best.found) best = { root, found };
  }
  return best.root;
}
