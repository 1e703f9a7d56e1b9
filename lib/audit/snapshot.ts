import { lstatSync, mkdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { walk } from '../index/walk.ts';
import { denyMatcher, denyPatterns } from '../repo/deny.ts';
import { Failure, ifPresent } from '../repo/failure.ts';
import { git, gitBytes } from '../repo/git.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { isSecretFile } from '../repo/secrets.ts';
import { temporaryFolder } from '../repo/temporary.ts';
import { decodeText } from '../repo/text.ts';
import { MAX_READ_BYTES } from '../repo/tree.ts';
import { historyAt, type History } from './history.ts';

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

interface Listing {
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

function filesOf(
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

function entries(output: string | undefined): string[] {
  return output?.split('\0').filter(Boolean) ?? [];
}

function deniedIn(repo: Repo, env: Environment): Snapshot['isDenied'] {
  const matches = denyMatcher(denyPatterns(repo, env));
  return (path) => matches(`${repo.root}/${path}`);
}

export async function workingSnapshot(repo: Repo, env: Environment): Promise<Snapshot> {
  const { root } = repo;
  const list = (...args: string[]): string | undefined =>
    repo.git && git(root, ['ls-files', '-z', '--others', '--exclude-standard', ...args], env);
  const listed = list('--cached');
  const statsOf = (path: string) => ifPresent(() => lstatSync(join(root, path)));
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

function baseCommit({ root, git: gitDirs }: Repo, ref: string, env: Environment): string {
  const attempt = (...args: string[]): string | undefined => {
    try {
      return gitDirs && git(root, args, env)?.trim();
    } catch {
      return undefined;
    }
  };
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
