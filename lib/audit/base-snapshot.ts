import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../repo/failure.ts';
import { git, gitBytes } from '../repo/git.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { temporaryFolder } from '../repo/temporary.ts';
import { askGit, historyAt } from './history.ts';
import { deniedIn, entries, filesOf, type Listing, type Snapshot } from './snapshot.ts';

/** The deny rules of that commit, together with those that no commit holds. */
function deniedAt(repo: Repo, settings: string, env: Environment): Snapshot['isDenied'] {
  using folder = temporaryFolder();
  const root = folder.path;
  try {
    mkdirSync(join(root, '.claude'));
    writeFileSync(join(root, '.claude', 'settings.json'), settings);
    return deniedIn({ ...repo, root, worktree: 'main' }, { ...env, CLAUDE_PROJECT_DIR: undefined });
  } catch {
    // The change may be the one that repairs the file.
    return () => false;
  }
}

function baseCommit(repo: Repo, ref: string, env: Environment): string {
  const attempt = (...args: string[]): string | undefined =>
    askGit(repo, () => git(repo.root, args, env)?.trim());
  const commit = attempt('rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`);
  if (!commit)
    throw new Failure(`--base: git knows no commit "${ref}" here. In a shallow clone, fetch it first.`, 2);
  // A shallow clone may not reach the point where the two parted.
  return attempt('merge-base', commit, 'HEAD') ?? commit;
}

/** The repository as it was where the present work left `ref`. */
export function baseSnapshot(repo: Repo, ref: string, env: Environment): Snapshot {
  const commit = baseCommit(repo, ref, env);
  const bytesOf = (path: string): Buffer =>
    gitBytes(repo.root, ['cat-file', 'blob', `${commit}:${path}`], env)!;
  const listing: Listing = { files: new Map(), links: new Map(), bytesOf };
  for (const entry of entries(git(repo.root, ['ls-tree', '-r', '-l', '-z', commit], env))) {
    const [, mode, size, path] = /^(\d+) blob \w+ +(\d+)\t(.*)$/s.exec(entry) ?? [];
    if (mode === '120000') listing.links.set(path!, bytesOf(path!).toString());
    else if (mode) listing.files.set(path!, Number(size));
  }
  const files = filesOf(listing);
  const isDenied = deniedAt(repo, files.read('.claude/settings.json'), env);
  return { ...files, ignoredSecrets: [], isDenied, history: historyAt(repo, commit, env) };
}
