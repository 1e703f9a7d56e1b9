import { posix } from 'node:path';
import { denyMatcher, denyPatterns } from '../repo/deny.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { decodeText } from '../repo/text.ts';
import { MAX_READ_BYTES } from '../repo/tree.ts';
import type { History } from './history.ts';

/** A repository's files, on disk or at a commit. */
export interface Snapshot {
  /** The size of each regular file that git does not ignore. */
  files: Map<string, number>;
  /** Secret files that git ignores. The agent can read them all the same. */
  ignoredSecrets: string[];
  /** The file that a path names, through links that stay in the repository. */
  resolve(path: string): string | undefined;
  /** Paths of files and of links. */
  paths: string[];
  /** With LF line ends. Empty for what is missing, or too large to read. */
  read(path: string): string;
  isDenied(path: string): boolean;
  history: History;
}

export interface Listing {
  files: Map<string, number>;
  links: Map<string, string>;
  bytesOf(path: string): Uint8Array;
}

const MAX_LINK_HOPS = 8;

function follow(path: string, links: Listing['links'], hops = 0): string {
  const parts = path.split('/');
  for (let end = 1; end <= parts.length && hops < MAX_LINK_HOPS; end++) {
    const link = parts.slice(0, end).join('/');
    const target = links.get(link);
    if (target === undefined) continue;
    const start = posix.isAbsolute(target) ? target : posix.join(posix.dirname(link), target);
    return follow(posix.join(start, ...parts.slice(end)), links, hops + 1);
  }
  return path;
}

export function filesOf(
  { files, links, bytesOf }: Listing,
  more: string[] = [],
): Pick<Snapshot, 'files' | 'paths' | 'resolve' | 'read'> {
  const resolve = (path: string): string | undefined => [follow(path, links)].find((each) => files.has(each));
  // Skills and rules are often kept in one folder and linked into each agent's own.
  const linked = [...links.keys()]
    .filter((link) => link.startsWith('.'))
    .flatMap((link) => {
      const folder = `${follow(link, links).replace(/\/$/, '')}/`;
      return [...files.keys()]
        .filter((path) => path.startsWith(folder))
        .map((path) => `${link}/${path.slice(folder.length)}`);
    });
  const texts = new Map<string, string>();
  function read(given: string): string {
    const path = more.includes(given) ? given : resolve(given);
    if (!path || (files.get(path) ?? 0) > MAX_READ_BYTES) return '';
    const text = texts.get(path) ?? decodeText(bytesOf(path)).replaceAll('\r\n', '\n');
    if (text.length < 100_000) texts.set(path, text);
    return text;
  }
  return { files, paths: [...files.keys(), ...links.keys(), ...linked].sort(), resolve, read };
}

export function entries(output: string | undefined): string[] {
  return output?.split('\0').filter(Boolean) ?? [];
}

export function deniedIn(repo: Repo, env: Environment): Snapshot['isDenied'] {
  const matches = denyMatcher(denyPatterns(repo, env));
  return (path) => matches(`${repo.root}/${path}`);
}
