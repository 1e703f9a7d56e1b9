import { Failure } from '../repo/failure.ts';
import { idKey, successorKey } from './index/keys.ts';
import type { Shelf } from './index/shelf.ts';
import { distinct, SHORTEST_ID, type Memory } from './memories.ts';

/** The one id that `given` is, or starts. */
function completeId(ids: readonly string[], given: string): string {
  if (ids.includes(given)) return given;
  const matches = [...new Set(ids)].filter((id) => given.length >= SHORTEST_ID && id.startsWith(given));
  if (matches.length === 1) return matches[0]!;
  throw new Failure(
    matches.length > 1
      ? `${matches.length} ids start with "${given}". Give more of it.`
      : `Nothing has the id "${given}". "skimline recall" and "skimline timeline" show ids.`,
  );
}

function candidatesFor(id: string, shelves: readonly Shelf[]): Memory[] {
  return distinct(shelves.flatMap((shelf) => shelf.candidates(idKey(id))));
}

export function noteId(shelves: readonly Shelf[], given: string): string {
  const notes = candidatesFor(given.slice(0, SHORTEST_ID), shelves).filter(({ kind }) => kind !== 'turn');
  return completeId(
    notes.map(({ id }) => id),
    given,
  );
}

/** One memory, or all those of one conversation, oldest first. */
export function selectMemories(shelves: readonly Shelf[], given: string): Memory[] {
  const memories = candidatesFor(given.slice(0, SHORTEST_ID), shelves);
  const found = completeId(
    memories.flatMap(({ id, session }) => (session ? [id, session] : id)),
    given,
  );
  return memories.filter(({ id, session }) => id === found || session === found);
}

/** The id of the note that replaces this one. */
export function successorOf({ kind, id }: Memory, shelves: readonly Shelf[]): string | undefined {
  if (kind === 'turn') return undefined;
  const notes = shelves.flatMap((shelf) =>
    shelf.name === 'notes' ? shelf.candidates(successorKey(id)) : [],
  );
  return notes.findLast((note) => note.kind !== 'turn' && note.supersedes === id)?.id;
}

/** A shelf's end, oldest first: enough of it to hold the `count` latest of whatever `nameOf` tells apart. */
export function latestOn(shelf: Shelf, count: number, nameOf: (memory: Memory) => unknown): Memory[] {
  const [found, names]: [Memory[], Set<unknown>] = [[], new Set()];
  for (let row = shelf.rows - 1; row >= 0 && names.size < count; row--) {
    for (const memory of shelf.memoryAt(row)) {
      found.push(memory);
      names.add(nameOf(memory));
    }
  }
  return distinct([...found.reverse(), ...shelf.unindexed()]);
}
