import { readHistory, type Commit } from '../index/history.ts';
import { attempt } from '../repo/failure.ts';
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

/** Undefined where git has no answer: in a folder without it, before the first commit, or in a partial clone. */
export function askGit<T>(repo: Repo, read: () => T): T | undefined {
  return repo.git && attempt(read);
}

export function historyAt(repo: Repo, head: string, env: Environment): History {
  const { root } = repo;
  let commits: Commit[] | undefined;
  const all = (): Commit[] => (commits ??= askGit(repo, () => readHistory(root, head, env)) ?? []);
  const isIgnored = (path: string): boolean =>
    Boolean(askGit(repo, () => git(root, ['check-ignore', '--no-index', '--', path], env)));
  return {
    changesTo: (path) =>
      all()
        .slice(0, RECENT_COMMITS)
        .filter(({ paths }) => paths.includes(path)).length,
    onceTracked: (path) => all().some(({ paths }) => paths.includes(path)) && !isIgnored(path),
    isIgnored,
  };
}
