import { existsSync } from 'node:fs';
import { setPriority } from 'node:os';
import { logError } from '../repo/error-log.ts';
import { findRepo, type Repo } from '../repo/root.ts';

/** Past the first limit no more files are parsed, and the next refresh goes on from there. */
const PARSING_LIMIT_S = 5 * 60;
const HARD_LIMIT_S = 10 * 60;
const PATIENCE_MS = 60_000;

async function refresh(repo: Repo): Promise<void> {
  setTimeout(() => {
    logError(repo, 'refresh', `stopped after ${HARD_LIMIT_S} seconds`);
    process.exit(1);
  }, HARD_LIMIT_S * 1000).unref();
  const { refreshIndex } = await import('./refresh.ts');
  await refreshIndex(repo, process.env, {
    patienceMs: PATIENCE_MS,
    isOutOfTime: () => process.uptime() > PARSING_LIMIT_S,
  });
}

const [root, dueAt] = process.argv.slice(2) as [string, string];
setPriority(19);
setTimeout(
  () => {
    const repo = findRepo(root, process.env);
    // Asking for this refresh made the state folder. If that is gone, the user has purged it since.
    if (repo?.root === root && existsSync(repo.stateDir))
      refresh(repo).catch((error: unknown) => logError(repo, 'refresh', error));
  },
  Math.max(0, Number(dueAt) - Date.now()),
);
