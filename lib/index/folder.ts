import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Repo } from '../repo/root.ts';
import { PREAMBLE_BYTES } from './format.ts';
import { checksumOf } from './packs.ts';
import { indexPath, openIndexFile, packPath, type Index } from './reader.ts';

function withIndex<T>(path: string, use: (index: Index) => T): T | undefined {
  const index = openIndexFile(path);
  try {
    return index && use(index);
  } finally {
    index?.close();
  }
}

function indexFiles(repo: Repo): string[] {
  const folder = dirname(indexPath(repo));
  return readdirSync(folder).flatMap((name) => (name.endsWith('.index') ? join(folder, name) : []));
}

/** Checks the files that were written to after `since`, which at first means all. */
function isSound(path: string, since: number): boolean {
  const matches = (file: string, checksum: number, from?: number): boolean =>
    statSync(file).ctimeMs < since || checksumOf(file, from) === checksum;
  return Boolean(
    withIndex(
      path,
      ({ columns }) =>
        matches(path, columns.checksum, PREAMBLE_BYTES) &&
        Object.entries(columns.header.packs).every(([pack, { checksum }]) =>
          matches(packPath(dirname(path), pack), checksum),
        ),
    ),
  );
}

/**
 * The index to build on: this worktree's own or, failing that, the newest sound one of another worktree, whose
 * parses then need not be repeated.
 */
export function startingPoints(repo: Repo, lastChecked: number): string[] {
  const own = indexPath(repo);
  if (isSound(own, lastChecked)) return [own];
  const others = indexFiles(repo).filter((path) => path !== own);
  others.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  const sibling = others.find((path) => isSound(path, 0));
  return sibling ? [sibling] : [];
}

/** Removes what belongs to worktrees that are gone, packs that no index uses, and what a killed refresh left. */
export function prune(repo: Repo): void {
  const folder = dirname(indexPath(repo));
  const isGone = (name: string): boolean => {
    const linked = /^linked-(.+)\.(?:index|checked|due)$/.exec(name)?.[1];
    return linked !== undefined && !existsSync(join(repo.git?.commonDir ?? folder, 'worktrees', linked));
  };
  const live = indexFiles(repo).filter((path) => !isGone(basename(path)));
  const used = new Set(
    live.flatMap((path) => withIndex(path, ({ columns }) => Object.keys(columns.header.packs)) ?? []),
  );

  for (const name of readdirSync(folder)) {
    const isUnusedPack = name.endsWith('.pack') && !used.has(basename(name, '.pack'));
    if (isUnusedPack || isGone(name) || name.endsWith('.partial'))
      rmSync(join(folder, name), { force: true });
  }
}
