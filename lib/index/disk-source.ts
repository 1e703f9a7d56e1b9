import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../repo/failure.ts';
import { git, headOf } from '../repo/git.ts';
import type { Environment } from '../repo/home.ts';
import { listedUnder } from '../repo/listed.ts';
import { findRepo, type Repo } from '../repo/root.ts';
import { stampOf } from '../repo/tree.ts';
import { readHistory } from './history.ts';
import { leftOutPaths } from './settings.ts';
import { checkFileCount } from './skipping.ts';
import type { Source, SourceFile } from './source.ts';

function listWithGit(folder: string, env: Environment): { all: string[]; untracked: string[] } | undefined {
  const tagged = git(folder, ['ls-files', '-z', '-t', '--cached', '--others', '--exclude-standard'], env)
    ?.split('\0')
    .filter(Boolean);
  const pathOf = (line: string): string => line.slice(2);
  return (
    tagged && {
      // A file with a conflict is listed once for each side.
      all: [...new Set(tagged.map(pathOf))],
      untracked: tagged.filter((line) => line.startsWith('?')).map(pathOf),
    }
  );
}

async function listWithoutGit(folder: string): Promise<string[]> {
  const { walk } = await import('./walk.ts');
  return walk(folder);
}

/** A submodule or a nested clone is part of this tree. A linked worktree has its own index. */
function isPartOfTree(folder: string, env: Environment): boolean {
  if (!existsSync(join(folder, '.git'))) return false;
  const repo = findRepo(folder, env);
  return repo?.root !== folder || repo.worktree === 'main';
}

function describeFiles(repo: Repo, listed: string[], env: Environment): SourceFile[] {
  const isLeftOut = leftOutPaths(repo, env);
  const statsOf = listedUnder(repo.root);

  // Links are left out: one that stays inside the repository only repeats a file that is indexed already.
  const files: SourceFile[] = [];
  for (const entry of listed) {
    const path = entry.replace(/\/$/, '');
    const absolute = `${repo.root}/${path}`;
    const stats = isLeftOut(path) ? undefined : statsOf(path);
    if (stats?.isFile()) checkFileCount(files.push({ path, size: stats.size, stamp: stampOf(stats) }));
    else if (stats?.isDirectory() && isPartOfTree(join(absolute), env)) {
      for (const inner of attempt(() => listWithGit(absolute, env))?.all ?? [])
        listed.push(`${path}/${inner}`);
    }
  }
  return files;
}

/** Untracked files are known from the listing, which spares git a second walk. */
function changedPaths(root: string, env: Environment): string[] {
  const status = git(
    root,
    ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=no', '--ignore-submodules'],
    env,
  );
  return (status ?? '').split('\0').map((line) => line.slice(3));
}

/** The working tree. Git lists its files and history where it can; otherwise libraries do. */
export async function diskSource(repo: Repo, env: Environment): Promise<Source> {
  const { root, git: gitDirs } = repo;
  const listed = gitDirs && listWithGit(root, env);
  const files = describeFiles(repo, listed?.all ?? (await listWithoutGit(root)), env);
  const read: Source['read'] = (paths) => paths.map((path) => attempt(() => readFileSync(join(root, path))));

  if (listed) {
    const head = headOf(root, env)!;
    // A partial clone can lack the trees of old commits. It is indexed without history then.
    const history: Source['history'] = async () =>
      (head && attempt(() => readHistory(root, head, env))) || [];
    return { files, head, read, history, changed: () => [...listed.untracked, ...changedPaths(root, env)] };
  }
  if (!gitDirs) return { files, head: '', read, history: async () => [], changed: () => [] };

  const { headWithoutGit, historyWithoutGit } = await import('./history-without-git.ts');
  const head = await headWithoutGit(gitDirs);
  return {
    files,
    head,
    read,
    history: () => historyWithoutGit(gitDirs, head).catch(() => []),
    changed: () => [],
  };
}
