import { readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { walk } from '../index/walk.ts';
import { git } from '../repo/git.ts';
import type { Environment } from '../repo/home.ts';
import { listedUnder } from '../repo/listed.ts';
import type { Repo } from '../repo/root.ts';
import { isSecretFile } from '../repo/secrets.ts';
import { historyAt } from './history.ts';
import { deniedIn, entries, filesOf, type Listing, type Snapshot } from './snapshot.ts';

/** The repository as it is on disk. */
export async function workingSnapshot(repo: Repo, env: Environment): Promise<Snapshot> {
  const { root } = repo;
  const list = (...args: string[]): string | undefined =>
    repo.git && git(root, ['ls-files', '-z', '--others', '--exclude-standard', ...args], env);
  const listed = list('--cached');
  const statsOf = listedUnder(root);
  const listing: Listing = {
    files: new Map(),
    links: new Map(),
    bytesOf: (path) => readFileSync(join(root, path)),
  };
  for (const path of listed === undefined ? await walk(root) : entries(listed)) {
    const stats = statsOf(path);
    if (stats?.isFile()) listing.files.set(path, stats.size);
    else if (stats?.isSymbolicLink())
      listing.links.set(path, readlinkSync(join(root, path)).replaceAll('\\', '/'));
  }
  const ignoredSecrets = entries(list('--ignored', '--directory')).filter(
    (path) => isSecretFile(path) && statsOf(path)?.isFile(),
  );
  return {
    ...filesOf(listing, ignoredSecrets),
    ignoredSecrets,
    isDenied: deniedIn(repo, env),
    history: historyAt(repo, 'HEAD', env),
  };
}
