import { lstatSync } from 'node:fs';
import { ifPresent } from '../repo/failure.ts';
import { headOf } from '../repo/git.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { stampOf } from '../repo/tree.ts';
import type { Entry } from './format.ts';
import type { Index } from './reader.ts';
import { lastRefresh } from './schedule.ts';

/** The coarsest clock that a file system stamps its folders with. */
const CLOCK_STEP_MS = 2000;

function foldersOf(files: readonly Entry[]): Set<string> {
  const folders = new Set(['']);
  for (const { path } of files) {
    let end = path.lastIndexOf('/');
    for (; end > 0 && !folders.has(path.slice(0, end)); end = path.lastIndexOf('/', end - 1))
      folders.add(path.slice(0, end));
  }
  return folders;
}

/** Whether one of these files changed since the last refresh, or a file may have come beside or above it. */
export function hasChanged(repo: Repo, files: readonly Entry[], now: number): boolean {
  const checked = lastRefresh(repo)?.began ?? Infinity;
  const statsOf = (path: string) => ifPresent(() => lstatSync(`${repo.root}/${path}`));
  const isEdited = ({ path, stamp, parsed }: Entry): boolean => {
    const stats = statsOf(path);
    return !parsed || !stats || stampOf(stats) !== stamp;
  };
  const isStirred = (folder: string): boolean =>
    (statsOf(folder)?.ctimeMs ?? Infinity) > checked - CLOCK_STEP_MS;
  return checked > now || [...foldersOf(files)].some(isStirred) || files.some(isEdited);
}

export function hasNewHistory(repo: Repo, index: Index, env: Environment): boolean {
  return (repo.git ? headOf(repo.root, env) : '') !== index.summary.head;
}
