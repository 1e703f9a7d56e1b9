import type { Situation } from '../host/intervention.ts';
import { keepIndexed } from './index/schedule.ts';
import { withShelves, type Shelf } from './index/shelf.ts';
import { dropExpiredTurns } from './retention.ts';
import { forgottenIds, SHELVES } from './store.ts';

export type Shelves = [notes: Shelf, turns: Shelf];

/** Lets a command search all that is kept. */
export function lookUp<T>(situation: Situation, find: (shelves: Shelves) => T): T {
  const { repo } = situation;
  dropExpiredTurns(situation);
  keepIndexed(situation);
  return withShelves(repo, SHELVES, (shelves) => find(shelves as Shelves), forgottenIds(repo));
}
