import { dirname, join } from 'node:path';
import { claudeDir, type Environment } from '../../lib/repo/home.ts';
import type { Repo } from '../../lib/repo/root.ts';

/** From this version, the main checkout's settings.local.json also counts in its subfolders and worktrees. */
export const ROOT_SETTINGS_SINCE = '2.1.211';

/** An unknown version counts as new. */
export function isOlder(version: string | undefined, than: string): boolean {
  return version !== undefined && version.localeCompare(than, 'en', { numeric: true }) < 0;
}

export function readsRootSettings(version: string | undefined): boolean {
  return process.platform !== 'win32' && !isOlder(version, ROOT_SETTINGS_SINCE);
}

export function mainCheckout({ git, root, worktree }: Repo): string {
  return git && worktree !== 'main' ? dirname(git.commonDir) : root;
}

/** The user's own settings files that a client started in `launchDir` loads, weakest first. */
export function personalSettings(
  launchDir: string,
  repo: Repo | undefined,
  env: Environment,
  version: string | undefined,
): string[] {
  const folders = repo?.git && readsRootSettings(version) ? [launchDir, mainCheckout(repo)] : [launchDir];
  const local = folders.map((folder) => join(folder, '.claude', 'settings.local.json'));
  return [join(claudeDir(env), 'settings.json'), ...new Set(local)];
}
