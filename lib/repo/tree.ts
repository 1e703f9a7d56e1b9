import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { denyMatcher, denyPatterns } from './deny.ts';
import { ifPresent } from './failure.ts';
import type { Environment } from './home.ts';
import type { Repo } from './root.ts';
import { isSecretFile } from './secrets.ts';
import { decodeText } from './text.ts';

/**
 * The files that Skimline may show: on disk for a live hook, at a past commit for a backtest. Paths are relative
 * to the root, with forward slashes.
 */
export interface Tree {
  root: string;
  /** The tree's name for a path that a user or a tool gave; undefined when it is outside, secret or denied. */
  locate(path: string, cwd?: string): string | undefined;
  /** Undefined for a file that is missing or may not be shown. `stamp` changes whenever the content does. */
  stat(path: string): { size: number; stamp: number } | undefined;
  /** Undefined as for `stat`, and above MAX_READ_BYTES. Secrets inside the text are still there. */
  read(path: string): string | undefined;
}

export const MAX_READ_BYTES = 64 * 1024 * 1024;
/** Linux opens no longer path, and resolving one folder by folder would take seconds. */
const MAX_PATH_CHARS = 4096;

export function relativeInside(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute).split(sep).join('/');
  return path === '..' || path.startsWith('../') || isAbsolute(path) ? undefined : path;
}

/** Resolves links, also on the way to a file that does not exist yet. */
function resolveLinks(path: string): string {
  return ifPresent(() => realpathSync.native(path)) ?? join(resolveLinks(dirname(path)), basename(path));
}

/** The inode's change time moves on every write, even one that restores the size and the modification time. */
export function stampOf(stats: { ctimeMs: number; size: number }): number {
  return stats.ctimeMs + stats.size;
}

/** Tells the paths that are never indexed or shown. */
export function hiddenPaths(repo: Repo, env: Environment): (path: string) => boolean {
  const isDenied = denyMatcher(denyPatterns(repo, env));
  return (path) =>
    isSecretFile(path) || /(?:^|\/)\.git(?:\/|$)/.test(path) || isDenied(`${repo.root}/${path}`);
}

export function workingTree(repo: Repo, env: Environment): Tree {
  const { root } = repo;
  const isHidden = hiddenPaths(repo, env);

  function locate(path: string, cwd = root): string | undefined {
    const absolute = resolve(cwd, path);
    if (absolute.length > MAX_PATH_CHARS) return undefined;
    const [given, target] = [absolute, resolveLinks(absolute)].map((each) => relativeInside(root, each));
    return target === undefined || (target && isHidden(target)) || (given && isHidden(given))
      ? undefined
      : target;
  }

  function stat(path: string): ReturnType<Tree['stat']> {
    const stats = locate(path) ? ifPresent(() => statSync(join(root, path))) : undefined;
    return stats?.isFile() ? { size: stats.size, stamp: stampOf(stats) } : undefined;
  }

  function read(path: string): string | undefined {
    const size = stat(path)?.size ?? Infinity;
    return size > MAX_READ_BYTES ? undefined : decodeText(readFileSync(join(root, path)));
  }

  return { root, locate, stat, read };
}
