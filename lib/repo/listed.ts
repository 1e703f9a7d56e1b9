import { lstatSync, type Stats } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import { attempt } from './failure.ts';

const DOTS = /(?:^|[\\/])\.\.?(?:[\\/]|$)/;

/**
 * Looks at the paths that git lists, which are whatever its index file holds. One that could lead outside the root,
 * by its spelling or through a linked folder, counts as missing, as does one that is another user's.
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
