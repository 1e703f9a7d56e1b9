import { statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startInBackground } from '../repo/background.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { PRIVATE_FILE, stateFile } from '../repo/state.ts';
import { INDEX_FOLDER } from './reader.ts';

/** Refreshes are spaced by a multiple of what the last one took, within these limits. */
const REST_FACTOR = 5;
const MIN_REST_MS = 1000;
const MAX_REST_MS = 5000;

/** Marks are empty files that hold a time as their modification time. */
type Mark = 'checked' | 'due';

const markName = (repo: Repo, mark: Mark): string => join(INDEX_FOLDER, `${repo.worktree}.${mark}`);

function readMark(repo: Repo, mark: Mark): { time: number; setAt: number } | undefined {
  const stats = statSync(join(repo.stateDir, markName(repo, mark)), { throwIfNoEntry: false });
  return stats && { time: stats.mtimeMs, setAt: stats.ctimeMs };
}

export function setMark(repo: Repo, mark: Mark, time: number): void {
  const path = stateFile(repo, markName(repo, mark));
  writeFileSync(path, '', { mode: PRIVATE_FILE });
  utimesSync(path, time / 1000, time / 1000);
}

export function lastRefresh(repo: Repo): { began: number; ended: number } | undefined {
  const checked = readMark(repo, 'checked');
  return checked && { began: checked.time, ended: checked.setAt };
}

/**
 * Makes sure that a refresh begins after this moment, in a process that outlives this one. Events in quick
 * succession share one: it waits a little, and until it begins no other is started.
 */
export function requestRefresh(repo: Repo, env: Environment, now: number): void {
  // A time further ahead than the longest rest means that the clock was set back.
  const marked = readMark(repo, 'due')?.time ?? 0;
  const lastDue = marked > now + MAX_REST_MS ? 0 : marked;
  if (lastDue > now) return;

  const last = lastRefresh(repo);
  const rest = Math.min(
    MAX_REST_MS,
    Math.max(MIN_REST_MS, last ? REST_FACTOR * (last.ended - last.began) : MAX_REST_MS),
  );
  const dueAt = Math.max(now, lastDue + rest);
  setMark(repo, 'due', dueAt);
  startInBackground('background-refresh.cjs', [repo.root, String(dueAt)], env);
}
