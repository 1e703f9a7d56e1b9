import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Failure, ifPresent } from './failure.ts';
import { homeDir, type Environment } from './home.ts';

export interface Repo {
  /** The top of this worktree, with links resolved. */
  root: string;
  /** `dir` is this worktree's own git directory. Absent in a folder without git. */
  git?: { dir: string; commonDir: string };
  /** Shared by all worktrees. It need not exist yet. */
  stateDir: string;
  /** Tells this worktree from the others, and survives a move. */
  worktree: string;
}

export const PLAIN_STATE_FOLDER = '.skimline';

function gitDirOf(folder: string): string | undefined {
  const marker = join(folder, '.git');
  const stats = statSync(marker, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const target = stats.isFile() ? /^gitdir:\s*(.+?)\s*$/m.exec(readFileSync(marker, 'utf8'))?.[1] : marker;
  return target && existsSync(resolve(folder, target, 'HEAD')) ? resolve(folder, target) : undefined;
}

function gitRepo(root: string, dir: string): Repo {
  const link = join(dir, 'commondir');
  const linked = existsSync(link);
  const commonDir = linked ? resolve(dir, readFileSync(link, 'utf8').trim()) : dir;
  const worktree = linked ? `linked-${basename(dir)}` : 'main';
  return { root, git: { dir, commonDir }, stateDir: join(commonDir, 'skimline'), worktree };
}

/** Outside git the state folder can arrive with a download, and must not lead our reads and writes elsewhere. */
function refuseLinks(path: string, kind: Stats | Dirent | undefined): void {
  if (kind?.isSymbolicLink())
    throw new Failure(`${path} is a link. Remove it: Skimline keeps its state in real files and folders.`);
  const entries = kind?.isDirectory() && ifPresent(() => readdirSync(path, { withFileTypes: true }));
  for (const entry of entries || []) if (!entry.isFile()) refuseLinks(join(path, entry.name), entry);
}

function plainRepo(root: string): Repo {
  const stateDir = join(root, PLAIN_STATE_FOLDER);
  refuseLinks(stateDir, lstatSync(stateDir, { throwIfNoEntry: false }));
  return { root, stateDir, worktree: 'main' };
}

function isTooWide(folder: string, env: Environment): boolean {
  return dirname(folder) === folder || folder === ifPresent(() => realpathSync.native(homeDir(env)));
}

/**
 * The git worktree around `dir`, or else the nearest folder that Skimline was set up in. A submodule belongs to
 * its superproject. The home folder and the root never count.
 */
export function findRepo(dir: string, env: Environment): Repo | undefined {
  let submodule: Repo | undefined;
  let plain: string | undefined;
  let folder = ifPresent(() => realpathSync.native(dir));
  for (; folder && !isTooWide(folder, env); folder = dirname(folder)) {
    const gitDir = gitDirOf(folder);
    if (gitDir) {
      const repo = gitRepo(folder, gitDir);
      const isSubmodule = repo.worktree === 'main' && /[\\/]\.git[\\/](.*[\\/])?modules[\\/]/.test(gitDir);
      if (!isSubmodule) return repo;
      submodule = repo;
    } else if (!plain && existsSync(join(folder, PLAIN_STATE_FOLDER))) plain = folder;
  }
  return submodule ?? (plain === undefined ? undefined : plainRepo(plain));
}

/** As `findRepo`, for commands: a folder without git is taken as it is. */
export function openRepo(dir: string, env: Environment): Repo {
  if (!ifPresent(() => statSync(dir))?.isDirectory()) throw new Failure(`${dir} is not a folder`, 2);
  const folder = realpathSync.native(dir);
  if (isTooWide(folder, env)) {
    throw new Failure(`${folder} is your home folder or the root. Run Skimline inside a project.`);
  }
  return findRepo(folder, env) ?? plainRepo(folder);
}
