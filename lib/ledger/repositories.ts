import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fieldsOf, stringOf } from '../host/transcript.ts';
import { dataDir, type Environment } from '../repo/home.ts';
import { appendJsonLines, readJsonLines } from '../repo/state.ts';

function listPath(env: Environment): string {
  return join(dataDir(env), 'ledgers.jsonl');
}

/** The state folders that hold a ledger. Transcripts expire, so they cannot be relied on to lead there. */
export function knownStateDirs(env: Environment): string[] {
  return readJsonLines(listPath(env)).flatMap((record) => stringOf(fieldsOf(record).stateDir) || []);
}

export function noteStateDir(stateDir: string, env: Environment): void {
  if (knownStateDirs(env).includes(stateDir)) return;
  mkdirSync(dataDir(env), { recursive: true, mode: 0o700 });
  appendJsonLines(listPath(env), [{ v: 1, stateDir }]);
}
