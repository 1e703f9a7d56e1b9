import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from './failure.ts';
import type { Repo } from './root.ts';
import { redact } from './secrets.ts';
import { PRIVATE_FILE, stateFile } from './state.ts';
import { clip, readText } from './text.ts';

const NAME = 'errors.log';
const MAX_BYTES = 64 * 1024;

/** One line for `doctor` to show. It never throws: it is the last resort of code that must stay silent. */
export function logError(repo: Repo, source: string, error: unknown): void {
  try {
    const path = stateFile(repo, NAME);
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) renameSync(path, `${path}.old`);
    const message = clip(redact(messageOf(error)).replace(/\s+/g, ' '), 300);
    appendFileSync(path, `${new Date().toISOString()} ${source}: ${message}\n`, { mode: PRIVATE_FILE });
  } catch {
    // A full or read-only disk leaves nowhere to report to.
  }
}

/** Oldest first. */
export function loggedErrors(repo: Repo): string[] {
  return (readText(join(repo.stateDir, NAME)) ?? '').split('\n').filter(Boolean);
}
