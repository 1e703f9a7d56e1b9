import { closeSync, fsyncSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { CONVERSATIONS_FOLDER } from '../host/conversation.ts';
import { fieldsOf, stringOf } from '../host/transcript.ts';
import { ifPresent } from '../repo/failure.ts';
import type { Repo } from '../repo/root.ts';
import { indexNotes, recordsIn } from './notes.ts';
import { forgottenIds, markForgotten, MEMORY_FOLDER, namesIn, NOTES_FILE, turnFiles } from './store.ts';

/**
 * Overwrites lines with spaces where they stand. Replacing the file would lose what a hook appends meanwhile, and
 * leave the old bytes on the disk.
 */
function eraseLines(path: string, isErased: (fields: Record<string, unknown>) => boolean): void {
  const fd = ifPresent(() => openSync(path, 'r+'));
  if (fd === undefined) return;
  try {
    const lines = [...recordsIn(readFileSync(fd))].filter(({ record }) => isErased(fieldsOf(record)));
    for (const { start, end } of lines) writeSync(fd, ' '.repeat(end - start), start);
    if (lines.length > 0) fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/** Only the ids stay, so that no import brings the memories back. */
export function forget(repo: Repo, ids: readonly string[]): void {
  markForgotten(repo, ids);
  // All that was ever forgotten, in case an earlier run was killed half-way.
  const forgotten = forgottenIds(repo);
  for (const path of [join(repo.stateDir, NOTES_FILE), ...turnFiles(repo)])
    eraseLines(path, ({ id }) => id !== undefined && forgotten.has(stringOf(id)));
  indexNotes(repo);

  // Packets may quote any memory.
  for (const name of namesIn(repo, MEMORY_FOLDER).filter((each) => each.startsWith('handoff.')))
    rmSync(join(repo.stateDir, MEMORY_FOLDER, name), { force: true });
  for (const name of namesIn(repo, CONVERSATIONS_FOLDER).filter((each) => each.endsWith('.jsonl')))
    eraseLines(join(repo.stateDir, CONVERSATIONS_FOLDER, name), ({ kind }) => kind === 'restoration');
}
