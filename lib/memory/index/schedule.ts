import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Situation } from '../../host/intervention.ts';
import { startInBackground } from '../../repo/background.ts';
import { SHELVES } from '../store.ts';
import { draftName } from './format.ts';
import { withShelves, type Shelf } from './shelf.ts';

/** Every prompt reads the unindexed notes, but only a look-up the turns. This is about 15 of each. */
const MAX_UNINDEXED_BYTES = { notes: 3 * 1024, turns: 16 * 1024 };
/** An older draft is that of a killed rebuild. */
const REBUILD_MS = 60_000;

/** Has the indexes that lag behind rebuilt, while nobody waits. */
export function keepIndexed({ repo, env, now }: Pick<Situation, 'repo' | 'env' | 'now'>): void {
  const isBeingBuilt = ({ name }: Shelf): boolean => {
    const draft = statSync(join(repo.stateDir, draftName(name)), { throwIfNoEntry: false });
    return draft !== undefined && Math.abs(now - draft.mtimeMs) < REBUILD_MS;
  };
  const lags = (shelf: Shelf): boolean =>
    shelf.listsLostFiles || shelf.unindexedBytes > MAX_UNINDEXED_BYTES[shelf.name];
  const due = withShelves(repo, SHELVES, (shelves) =>
    shelves.filter((shelf) => lags(shelf) && !isBeingBuilt(shelf)).map(({ name }) => name),
  );
  if (due.length > 0) startInBackground('memory-index.cjs', [repo.root, ...due], env);
}
