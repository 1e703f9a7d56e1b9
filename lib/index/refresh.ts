import { pruneConversations } from '../host/conversation.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { makeStateDir } from '../repo/state.ts';
import { diskSource } from './disk-source.ts';
import { prune, startingPoints } from './folder.ts';
import { lockIndexes } from './lock.ts';
import { Pool } from './pool.ts';
import { INDEX_FOLDER, indexPath } from './reader.ts';
import { lastRefresh, setMark } from './schedule.ts';
import { updateIndex, type Update } from './update.ts';

export interface RefreshOptions extends Pick<Update, 'onProgress' | 'isOutOfTime'> {
  /** How long to wait for a refresh that is already running, in this worktree or another. */
  patienceMs?: number;
}

/**
 * Returns true when this worktree's index reflects the files as they were at the call or later, and false when
 * another refresh outlasted its patience.
 */
export async function refreshIndex(
  repo: Repo,
  env: Environment,
  options: RefreshOptions = {},
): Promise<boolean> {
  const asked = Date.now();
  const release = await lockIndexes(makeStateDir(repo, INDEX_FOLDER), options.patienceMs ?? 20 * 60_000);
  if (!release) return false;
  const pool = new Pool();
  try {
    const began = Date.now();
    const last = lastRefresh(repo);
    const earlier = startingPoints(repo, Math.min(last?.ended ?? 0, began));
    const path = indexPath(repo);
    if (last && last.began > asked && last.began <= began && earlier[0] === path) return true;

    await updateIndex({
      ...options,
      source: await diskSource(repo, env),
      path,
      earlier,
      pool,
      wordsFirst: true,
    });
    setMark(repo, 'checked', began);
    return true;
  } finally {
    await pool.close();
    prune(repo);
    pruneConversations(repo, Date.now());
    await release();
  }
}
