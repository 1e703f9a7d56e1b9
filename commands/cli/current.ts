import { statSync } from 'node:fs';
import { join } from 'node:path';
import { inline } from '../../lib/host/block.ts';
import { hasChanged } from '../../lib/index/behind.ts';
import { Failure } from '../../lib/repo/failure.ts';
import { locateOrFail } from '../../lib/views/source.ts';
import { situationAt, type Terminal } from './command.ts';
import { indexedSituation, isIndexed, refreshedSituation, type Indexed } from './indexed.ts';

/** Up to here, comparing every file with the index takes about as long as Node takes to start. */
const MAX_COMPARED_FILES = 5000;

export const isCompared = ({ index }: Indexed): boolean => index.idCount <= MAX_COMPARED_FILES;

/**
 * For answers that a new or edited file can change: a shell waits for a refresh if there is one, or if `isOutdated`.
 * Of a large repository only `isOutdated` is asked. A slash command cannot wait.
 */
export async function currentSituation(
  terminal: Terminal,
  isOutdated: (situation: Indexed) => boolean = () => false,
): Promise<Indexed> {
  const situation = situationAt(terminal);
  if (terminal.session || !isIndexed(situation)) return indexedSituation(terminal, situation);
  const { repo, index, now } = situation;
  if (isOutdated(situation)) return refreshedSituation(terminal);
  if (!isCompared(situation)) return indexedSituation(terminal, situation);
  return hasChanged(repo, index.allFiles(), now) ? refreshedSituation(terminal) : situation;
}

/** The tree's name for a folder or file that a user gave; the root when none was. */
export function scopeOf(terminal: Terminal, given: string | undefined): string {
  if (given === undefined) return '';
  const { tree } = situationAt(terminal);
  const path = locateOrFail(tree, given, terminal.cwd);
  if (!statSync(join(tree.root, path), { throwIfNoEntry: false }))
    throw new Failure(`There is no folder ${inline(given)}.`);
  return path;
}
