import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fieldsOf, stringOf } from '../host/transcript.ts';
import type { Repo } from '../repo/root.ts';
import { appendJsonLines, readJsonLines, stateFile } from '../repo/state.ts';
import { MEMORY_VERSION, type Memory, type Note, type Turn } from './memories.ts';

export const MEMORY_FOLDER = 'memory';
export const NOTES_FILE = 'memory/notes.jsonl';
const TURNS_FOLDER = 'memory/turns';
const FORGOTTEN_FILE = 'memory/forgotten.jsonl';
const DAY_MS = 24 * 60 * 60 * 1000;

/** One file for each day of capture, so that retention removes whole files and rewrites none. */
function turnsName(at: number): string {
  return `${new Date(at).toISOString().slice(0, 10)}.jsonl`;
}

export function namesIn(repo: Repo, folder: string): string[] {
  const path = join(repo.stateDir, folder);
  return existsSync(path) ? readdirSync(path).sort() : [];
}

export function turnFiles(repo: Repo): string[] {
  return namesIn(repo, TURNS_FOLDER).map((name) => join(repo.stateDir, TURNS_FOLDER, name));
}

export function isNote(record: unknown): record is Note {
  const { v, kind, id, at, text } = fieldsOf(record);
  const isWhole = typeof id === 'string' && typeof at === 'number' && typeof text === 'string';
  return v === MEMORY_VERSION && (kind === 'decision' || kind === 'note') && isWhole;
}

function isTurn(record: unknown): record is Turn {
  const { v, kind, read, changed, commands } = fieldsOf(record);
  return v === MEMORY_VERSION && kind === 'turn' && [read, changed, commands].every(Array.isArray);
}

export function forgottenIds(repo: Repo): Set<string> {
  return new Set(
    readJsonLines(join(repo.stateDir, FORGOTTEN_FILE)).map((record) => stringOf(fieldsOf(record).id)),
  );
}

export function markForgotten(repo: Repo, ids: readonly string[]): void {
  appendJsonLines(
    stateFile(repo, FORGOTTEN_FILE),
    ids.map((id) => ({ v: MEMORY_VERSION, id })),
  );
}

/** Each once, oldest first, without those that were forgotten. */
function kept<T extends Memory>(repo: Repo, memories: readonly T[]): T[] {
  const skipped = forgottenIds(repo);
  return memories.filter(({ id }) => !skipped.has(id) && skipped.add(id)).sort((a, b) => a.at - b.at);
}

export function storedNotes(repo: Repo): Note[] {
  return kept(repo, readJsonLines(join(repo.stateDir, NOTES_FILE)).filter(isNote));
}

export function storedTurns(repo: Repo): Turn[] {
  return kept(repo, turnFiles(repo).flatMap(readJsonLines).filter(isTurn));
}

export function saveTurns(repo: Repo, turns: readonly Turn[], now: number): void {
  const wanted = kept(repo, turns);
  if (wanted.length > 0) appendJsonLines(stateFile(repo, join(TURNS_FOLDER, turnsName(now))), wanted);
}

export function dropExpiredTurns(repo: Repo, now: number, days: number): void {
  const oldest = turnsName(now - days * DAY_MS);
  for (const name of namesIn(repo, TURNS_FOLDER))
    if (name < oldest) rmSync(join(repo.stateDir, TURNS_FOLDER, name), { force: true });
}
