import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transcriptsAt } from '../../lib/host/transcript-files.ts';
import { IN_BACKGROUND } from '../../lib/host/unread.ts';
import type { Installed } from './installed.ts';
import { cleanEnvironment, timeOnce } from './timing.ts';

const DAY_MS = 24 * 3600_000;
/** The client deletes older transcripts. */
const KEPT_DAYS = 30;

/**
 * Fills a repository's ledger and memory: real transcripts, under new ids and with dates up to yesterday, through
 * the Stop hook. Returns the path of the newest.
 */
export function addConversations(tree: string, installed: Installed, folder: string, total: number): string {
  const files = transcriptsAt([folder], process.cwd()).map(({ files: [main] }) => main!);
  const project = join(cleanEnvironment().CLAUDE_CONFIG_DIR!, 'projects', tree.replace(/[^a-zA-Z0-9]/g, '-'));
  mkdirSync(project, { recursive: true });

  return Array.from({ length: total }, (_, at) => {
    const [session_id, age] = [crypto.randomUUID(), 1 + (364 * (total - 1 - at)) / total];
    const day = new Date(Date.now() - age * DAY_MS).toISOString().slice(0, 10);
    const text = readFileSync(files[at % files.length]!, 'latin1')
      .replace(/"(?:msg_|toolu_|req_|uuid":")/g, `$&${session_id.slice(0, 6)}`)
      .replace(/(?<="timestamp":")[\d-]{10}/g, day)
      .replace(/(?<="cwd":")[^"]*/g, tree);
    const transcript_path = join(project, `${session_id}.jsonl`);
    writeFileSync(transcript_path, text, 'latin1');
    timeOnce({
      ...installed.hook('Stop', { session_id, transcript_path }),
      env: { [IN_BACKGROUND]: '1', SKIMLINE_INDEX: '0' },
    });
    if (age > KEPT_DAYS) rmSync(transcript_path);
    return transcript_path;
  }).at(-1)!;
}
