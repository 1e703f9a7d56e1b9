import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repo } from '../repo/root.ts';
import { appendJsonLines, PRIVATE_FILE, stateFile } from '../repo/state.ts';
import { readText } from '../repo/text.ts';
import type { Entry } from './entries.ts';

export const LEDGER_VERSION = 1;
export const LEDGER_FOLDER = 'ledger';

export function ledgerName(session: string): string {
  return join(LEDGER_FOLDER, `${session.replaceAll(':', '_')}.jsonl`);
}

export function book(repo: Repo, session: string, entries: readonly Entry[]): void {
  if (entries.length === 0) return;
  const records = entries.map((entry) => ({ v: LEDGER_VERSION, ...entry }));
  appendJsonLines(stateFile(repo, ledgerName(session)), records);
}

const LAST_SESSION = 'last-session';

export function markLastSession(repo: Repo, session: string): void {
  writeFileSync(stateFile(repo, LAST_SESSION), session, { mode: PRIVATE_FILE });
}

/** The conversation whose turn ended last. */
export function lastSession(repo: Repo): string | undefined {
  return /^[\w-][\w.:-]*$/.exec(readText(join(repo.stateDir, LAST_SESSION)) ?? '')?.[0];
}
