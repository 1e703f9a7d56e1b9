import { setPriority } from 'node:os';
import { pruneConversations } from '../host/conversation.ts';
import { logError } from '../repo/error-log.ts';
import { findRepo } from '../repo/root.ts';
import { refreshIndex } from './refresh.ts';

/** Past the first limit no more files are parsed, and the next refresh goes on from there. */
const PARSING_LIMIT_S = 5 * 60;
const HARD_LIMIT_S = 10 * 60;
const PATIENCE_MS = 60_000;

const repo = findRepo(process.argv[2]!, process.env);
if (repo) {
  setTimeout(() => {
    logError(repo, 'refresh', `stopped after ${HARD_LIMIT_S} seconds`);
    process.exit(1);
  }, HARD_LIMIT_S * 1000).unref();
  setPriority(19);
  refreshIndex(repo, process.env, {
    patienceMs: PATIENCE_MS,
    isOutOfTime: () => process.uptime() > PARSING_LIMIT_S,
  })
    .then(() => pruneConversations(repo, Date.now()))
    .catch((error: unknown) => logError(repo, 'refresh', error));
}
