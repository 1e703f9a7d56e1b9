import type { Situation } from '../host/intervention.ts';
import { Failure } from '../repo/failure.ts';
import type { Memory } from './memories.ts';
import { retentionSection } from './settings.ts';
import { dropExpiredTurns, storedNotes, storedTurns } from './store.ts';

const SHORTEST_PREFIX = 4;

/** Everything that is kept, oldest first. */
export function allMemories({ repo, now, settings }: Situation): Memory[] {
  dropExpiredTurns(repo, now, settings.of(retentionSection()).days);
  return [...storedNotes(repo), ...storedTurns(repo)].sort((a, b) => a.at - b.at);
}

/** The one id that `given` is, or starts. */
function completeId(ids: readonly string[], given: string): string {
  if (ids.includes(given)) return given;
  const matches = [...new Set(ids)].filter((id) => given.length >= SHORTEST_PREFIX && id.startsWith(given));
  if (matches.length === 1) return matches[0]!;
  throw new Failure(
    matches.length > 1
      ? `${matches.length} ids start with "${given}". Give more of it.`
      : `Nothing has the id "${given}". "skimline recall" and "skimline timeline" show ids.`,
  );
}

export function findById<T extends Memory>(memories: readonly T[], given: string): T {
  const found = completeId(
    memories.map(({ id }) => id),
    given,
  );
  return memories.find(({ id }) => id === found)!;
}

/** One memory, or all those of one conversation. */
export function selectMemories(memories: readonly Memory[], given: string): Memory[] {
  const found = completeId(
    memories.flatMap(({ id, session }) => (session ? [id, session] : id)),
    given,
  );
  return memories.filter(({ id, session }) => id === found || session === found);
}
