import { closeSync, fsyncSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { CONVERSATIONS_FOLDER } from '../host/conversation.ts';
import type { Situation } from '../host/intervention.ts';
import { ifPresent } from '../repo/failure.ts';
import { waitingHandoffs } from './delivery.ts';
import { dropIndex } from './index/rebuild.ts';
import { keepIndexed } from './index/schedule.ts';
import { filesIn, filesOn, forgottenIds, markForgotten, SHELVES } from './store.ts';

/**
 * Overwrites with spaces the lines in which `field` has one of the values, torn ones too. Replacing the file would
 * lose what a hook appends meanwhile, and leave the old bytes on the disk.
 */
function eraseLines(path: string, field: string, values: ReadonlySet<string>): void {
  const fd = ifPresent(() => openSync(path, 'r+'));
  if (fd === undefined) return;
  try {
    // In this encoding a place in the text is a place in the file.
    const text = `${readFileSync(fd).toString('latin1')}\n`;
    const found = [...text.matchAll(new RegExp(`"${field}": ?"([^"]*)"`, 'g'))].filter(([, value]) =>
      values.has(value!),
    );
    for (const { index } of found) {
      const start = text.lastIndexOf('\n', index) + 1;
      writeSync(fd, ' '.repeat(text.indexOf('\n', index) - start), start);
    }
    if (found.length > 0) fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/** Only the ids stay, so that no import brings the memories back. */
export function forget(ids: readonly string[], situation: Situation): void {
  const { repo } = situation;
  markForgotten(repo, ids);
  // All that was ever forgotten, in case an earlier run was killed half-way.
  const forgotten = forgottenIds(repo);
  for (const shelf of SHELVES) {
    dropIndex(repo, shelf);
    for (const name of filesOn(repo, shelf)) eraseLines(join(repo.stateDir, name), 'id', forgotten);
  }

  // Packets may quote any memory.
  for (const path of waitingHandoffs(repo)) rmSync(path, { force: true });
  for (const name of filesIn(repo, CONVERSATIONS_FOLDER, /\.jsonl$/))
    eraseLines(join(repo.stateDir, name), 'kind', new Set(['restoration']));
  keepIndexed(situation);
}
