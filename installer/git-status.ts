import { realpathSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { Failure, ifPresent } from '../lib/repo/failure.ts';
import { git } from '../lib/repo/git.ts';
import { readText } from '../lib/repo/text.ts';
import { relativeInside } from '../lib/repo/tree.ts';
import { BLOCK_MARKS, isOwnFile, markedBlock, type Edit } from './edit.ts';
import type { Receipt } from './receipt.ts';
import type { Target } from './target.ts';

/** Hides the files that we made from `git status`, in the clone's own list, which is never committed. */
export function excludeEdit({ scope, repo }: Target, files: Receipt['files']): Edit | undefined {
  if (scope !== 'local' || !repo.git) return undefined;
  const made = Object.keys(files).filter(
    (path) => files[path]!.original === undefined && basename(path) !== 'exclude',
  );
  const patterns = made.map((path) => `/${path.replaceAll(sep, '/')}`).sort();
  const marks: [string, string] = [`# skimline (${repo.worktree})`, `# end of skimline (${repo.worktree})`];
  return markedBlock(
    join(repo.git.commonDir, 'info', 'exclude'),
    marks,
    patterns.join('\n'),
    made.length > 0,
  );
}

/** Those of the paths, from the root, that git tracks. */
export function tracked({ repo, root, env }: Target, paths: string[]): string[] {
  const names = paths.flatMap((path) => relativeInside(root, path) || []);
  if (!repo?.git || names.length === 0) return [];
  const listed = git(root, ['--literal-pathspecs', 'ls-files', '-z', '--', ...names], env)?.split('\0');
  return names.filter((name) => listed?.includes(name));
}

/** The rules and blocks that a shared install committed. One user's own install leaves them alone. */
export function committedByTeam(target: Target, paths: string[]): string[] {
  if (target.scope !== 'local') return [];
  const marked = paths.filter(
    (path) => isOwnFile(readText(path)) || readText(path)?.includes(BLOCK_MARKS[0]),
  );
  return tracked(target, marked).map((name) => join(target.root, name));
}

/** Users link their settings to their dotfiles, but a link that came with a clone must not steer our writes. */
export function refuseClonedLinks(target: Target, paths: string[]): void {
  const steps = (path: string): string[] =>
    relativeInside(target.root, path) ? [path, ...steps(dirname(path))] : [];
  const leaving = paths.flatMap(steps).filter((step) => {
    const real = ifPresent(() => realpathSync.native(step));
    const inside = real && relativeInside(target.root, real);
    return real !== undefined && (inside === undefined || inside.split('/')[0] === '.git');
  });
  const [link] = tracked(target, leaving);
  if (link) throw new Failure(`${link} is a committed link that leaves the repository. Nothing was changed.`);
}
