import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Situation } from '../host/intervention.ts';
import type { Memory } from './memories.ts';
import { retentionSection } from './settings.ts';
import { filesOn, stored, turnsFile } from './store.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

export function dropExpiredTurns({ repo, now, settings }: Situation): void {
  const oldest = turnsFile(now - settings.of(retentionSection()).days * DAY_MS);
  for (const name of filesOn(repo, 'turns'))
    if (name < oldest) rmSync(join(repo.stateDir, name), { force: true });
}

/** Everything that is kept, oldest first. */
export function allMemories(situation: Situation): Memory[] {
  dropExpiredTurns(situation);
  return stored(situation.repo, ['notes', 'turns']);
}
