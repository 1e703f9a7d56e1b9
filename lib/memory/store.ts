import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fieldsOf, stringOf } from '../host/transcript.ts';
import type { Repo } from '../repo/root.ts';
import { appendJsonLines, readJsonLines, stateFile } from '../repo/state.ts';
import { distinct, MEMORY_VERSION, type Memory } from './memories.ts';

export const MEMORY_FOLDER = 'memory';
export const NOTES_FILE = 'memory/notes.jsonl';
const TURNS_FOLDER = 'memory/turns';
const FORGOTTEN_FILE = 'memory/forgotten.jsonl';

export const SHELVES = ['notes', 'turns'] as const;
export type ShelfName = (typeof SHELVES)[number];

/** One file for each day of capture, so that retention removes whole files and rewrites none. */
export function turnsFile(at: number): string {
  return `${TURNS_FOLDER}/${new Date(at).toISOString().slice(0, 10)}.jsonl`;
}

/** The files of a folder in the state folder, by their names from there. */
export function filesIn(repo: Repo, folder: string, pattern: RegExp): string[] {
  const path = join(repo.stateDir, folder);
  const names = existsSync(path) ? readdirSync(path).sort() : [];
  return names.filter((name) => pattern.test(name)).map((name) => `${folder}/${name}`);
}

export function filesOn(repo: Repo, shelf: ShelfName): string[] {
  if (shelf === 'turns') return filesIn(repo, TURNS_FOLDER, /\.jsonl$/);
  return existsSync(join(repo.stateDir, NOTES_FILE)) ? [NOTES_FILE] : [];
}

export function isMemory(record: unknown): record is Memory {
  const { v, kind, id, at, text, asked, answer, read, changed, commands } = fieldsOf(record);
  if (v !== MEMORY_VERSION || typeof id !== 'string' || typeof at !== 'number') return false;
  if (kind !== 'turn') return (kind === 'decision' || kind === 'note') && typeof text === 'string';
  return (
    typeof asked === 'string' && typeof answer === 'string' && [read, changed, commands].every(Array.isArray)
  );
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
export function kept(repo: Repo, memories: readonly Memory[]): Memory[] {
  const forgotten = forgottenIds(repo);
  return distinct(memories.filter(({ id }) => !forgotten.has(id)));
}

export function stored(repo: Repo, shelves: readonly ShelfName[]): Memory[] {
  const files = shelves.flatMap((shelf) => filesOn(repo, shelf));
  return kept(repo, files.flatMap((name) => readJsonLines(join(repo.stateDir, name))).filter(isMemory));
}

export function save(repo: Repo, memories: readonly Memory[], now: number): void {
  const wanted = kept(repo, memories);
  const [notes, turns] = [
    wanted.filter(({ kind }) => kind !== 'turn'),
    wanted.filter(({ kind }) => kind === 'turn'),
  ];
  if (notes.length > 0) appendJsonLines(stateFile(repo, NOTES_FILE), notes);
  if (turns.length > 0) appendJsonLines(stateFile(repo, turnsFile(now)), turns);
}
