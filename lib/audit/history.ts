import { readHistory, type Commit } from '../index/history.ts';
import { git } from '../repo/git.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';

export interface History {
  /** How many of the recent commits changed the file. */
  changesTo(path: string): number;
  /** True when a commit had the file, and git does not ignore it now. */
  onceTracked(path: string): boolean;
  /** An ignored file may exist on a developer's machine, or after a build. */
  isIgnored(path: string): boolean;
}

export const RECENT_COMMITS = 500;

export function historyAt({ root, git: gitDirs }: Repo, head: string, env: Environment): History {
  // A repository with no commit yet, or a partial clone, has no history to read.
  function attempt<T>(read: () => T): T | undefined {
    try {
      return gitDirs && read();
    } catch {
      return undefined;
    }
  }
  let commits: Commit[] | undefined;
  const all = (): Commit[] => (commits ??= attempt(() => readHistory(root, head, env)) ?? []);
  const isIgnored = (path: string): boolean =>
    Boolean(attempt(() => git(root, ['check-ignore', '--no-index', '--', path], env)));
  return {
    changesTo: (path) =>
      all()
        .slice(0, RECENT_COMMITS)
        .filter(({ paths }) => paths.includes(path)).length,
    onceTracked: (path) => all().some(({ paths }) => paths.includes(path)) && !isIgnored(path),
    isIgnored,
  };
}
