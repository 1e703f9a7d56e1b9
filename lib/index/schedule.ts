import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { runtimeDir } from '../repo/runtime.ts';
import { INDEX_FOLDER } from './reader.ts';

/** Checking for changes costs a process, so prompts in quick succession share one check. */
const MIN_INTERVAL_MS = 2000;

/** An empty file. Its modification time is when the last refresh began, and its change time when that ended. */
export function checkedMark(repo: Repo): string {
  return join(INDEX_FOLDER, `${repo.worktree}.checked`);
}

export function lastRefresh(repo: Repo): { began: number; ended: number } | undefined {
  const stats = statSync(join(repo.stateDir, checkedMark(repo)), { throwIfNoEntry: false });
  return stats && { began: stats.mtimeMs, ended: stats.ctimeMs };
}

export function isRefreshDue(repo: Repo, now: number): boolean {
  const last = lastRefresh(repo);
  // A mark from the future means that the clock was set back.
  return !last || Math.abs(now - last.ended) > MIN_INTERVAL_MS;
}

/** Starts a refresh in a process that outlives this one. */
export function startRefresh(repo: Repo, env: Environment): void {
  const { spawn } = process.getBuiltinModule('node:child_process');
  spawn(process.execPath, [join(runtimeDir, 'background-refresh.cjs'), repo.root], {
    // Windows cannot delete or move a folder that is some process's working directory.
    cwd: runtimeDir,
    env,
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  })
    .on('error', () => {})
    .unref();
}
