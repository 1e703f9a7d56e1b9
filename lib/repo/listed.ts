import { lstatSync, type Stats } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';

const DOTS = /(?:^|[\\/])\.\.?(?:[\\/]|$)/;

/** A file that cannot be reached, because it is gone or is another user's, is simply left out. */
export function attempt<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

/**
 * Looks at the paths that git lists, which are whatever its index file holds. One that could lead outside the root,
 * by its spelling or through a linked folder, counts as missing.
 */
export function listedUnder(root: string): (path: string) => Stats | undefined {
  const realFolders = new Map([['.', true]]);
  function statsOf(path: string): Stats | undefined {
    if (isAbsolute(path) || DOTS.test(path)) return undefined;
    const folder = dirname(path);
    if (!realFolders.has(folder)) realFolders.set(folder, statsOf(folder)?.isDirectory() ?? false);
    return realFolders.get(folder) ? attempt(() => lstatSync(`${root}/${path}`)) : undefined;
  }
  return statsOf;
}
