import { lstatSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inline } from '../host/block.ts';
import { Failure, ifPresent } from '../repo/failure.ts';
import { git } from '../repo/git.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { PRIVATE_FILE, stateFile } from '../repo/state.ts';
import type { Edits } from './worktree.ts';

/** The user has paid for the patch, so it is kept whatever becomes of it. */
export function savePatch(repo: Repo, { patch }: Edits, now: number): string {
  const path = stateFile(repo, join('patches', `${now.toString(36)}-${process.pid}.patch`));
  writeFileSync(path, patch, { mode: PRIVATE_FILE });
  return path;
}

/** Applies all of the patch or none. A file that changed after `since` is no longer the one that was checked. */
export function applyPatch(
  repo: Repo,
  { changes }: Edits,
  file: string,
  since: number,
  env: Environment,
): void {
  const touched = changes.find(
    ({ path }) => (ifPresent(() => lstatSync(join(repo.root, path)))?.ctimeMs ?? 0) > since,
  );
  if (touched) throw new Failure(`${inline(touched.path)} changed while the model worked.`);
  git(repo.root, ['apply', '--whitespace=nowarn', file], env);
}
