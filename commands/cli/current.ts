import { statSync } from 'node:fs';
import { join } from 'node:path';
import { inline } from '../../lib/host/block.ts';
import { Failure } from '../../lib/repo/failure.ts';
import { locateOrFail } from '../../lib/views/source.ts';
import { situationAt, type Terminal } from './command.ts';
import { indexedSituation } from './indexed.ts';

/** For answers that come from the index alone: a shell waits until it is current. A slash command cannot. */
export async function currentSituation(terminal: Terminal): ReturnType<typeof indexedSituation> {
  if (terminal.session) return indexedSituation(terminal);
  await (await import('./indexing.ts')).buildIndex(situationAt(terminal).repo, terminal);
  return situationAt(terminal) as Awaited<ReturnType<typeof indexedSituation>>;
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
