import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from './failure.ts';
import type { Repo } from './root.ts';
import { readText } from './text.ts';

export const PRIVATE_FILE = 0o600;

/** Makes a folder in the state folder, private to the user, and returns its path. */
export function makeStateDir(repo: Repo, ...names: string[]): string {
  const folder = join(repo.stateDir, ...names);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const ignore = join(repo.stateDir, '.gitignore');
  if (!repo.git && !existsSync(ignore)) writeFileSync(ignore, '*\n', { flag: 'wx' });
  return folder;
}

/** The path to write a state file at, such as `ledger/2027-01.jsonl`. Its folder is made. */
export function stateFile(repo: Repo, name: string): string {
  makeStateDir(repo, dirname(name));
  return join(repo.stateDir, name);
}

/**
 * Appends in one write, so that concurrent writers never interleave. The leading newline ends any half line that
 * a killed writer left, which would otherwise swallow the first record.
 */
export function appendJsonLines(path: string, records: readonly unknown[]): void {
  if (records.length === 0) return;
  const lines = records.map((record) => JSON.stringify(record)).join('\n');
  appendFileSync(path, `\n${lines}\n`, { mode: PRIVATE_FILE });
}

/** The record on a line, or undefined for an empty or torn one. */
export function parseJsonLine(line: string): unknown {
  return line ? attempt((): unknown => JSON.parse(line)) : undefined;
}

export function readJsonLines(path: string): unknown[] {
  return (readText(path) ?? '')
    .split('\n')
    .map(parseJsonLine)
    .filter((record) => record !== undefined && record !== null);
}
