import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Failure, ifPresent } from '../repo/failure.ts';
import { claudeDir, homeDir, type Environment } from '../repo/home.ts';
import { findRepo, type Repo } from '../repo/root.ts';
import { readText } from '../repo/text.ts';
import { relativeInside } from '../repo/tree.ts';
import { readSteps, type Step } from './transcript.ts';

/** The files of one conversation. */
export interface Transcript {
  session: string;
  /** The main agent's file, then those of its subagents. */
  files: string[];
}

const SUFFIX = '.jsonl';

function namesIn(folder: string, recursive = false): string[] {
  return existsSync(folder)
    ? (ifPresent(() => readdirSync(folder, { recursive, encoding: 'utf8' })) ?? []).sort()
    : [];
}

export function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

export function transcriptAt(path: string): Transcript {
  const session = basename(path, SUFFIX);
  const folder = join(dirname(path), session, 'subagents');
  const subagents = namesIn(folder, true).filter((name) => name.endsWith(SUFFIX));
  return { session, files: [path, ...subagents.map((name) => join(folder, name))] };
}

function transcriptsUnder(folder: string): Transcript[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const names = new Set(entries.map(({ name }) => name));
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return names.has(entry.name + SUFFIX) ? [] : transcriptsUnder(path);
    return entry.name.endsWith(SUFFIX) ? [transcriptAt(path)] : [];
  });
}

/** The conversations in the files and folders that a user named. */
export function transcriptsAt(paths: readonly string[], cwd: string): Transcript[] {
  const found = paths.flatMap((given) => {
    const path = resolve(cwd, given);
    const stats = ifPresent(() => statSync(path));
    if (!stats) throw new Failure(`${given} does not exist`, 2);
    return stats.isDirectory() ? transcriptsUnder(path) : [transcriptAt(path)];
  });
  const subagents = new Set(found.flatMap(({ files }) => files.slice(1)));
  const byFile = new Map(found.map((transcript) => [transcript.files[0]!, transcript]));
  return [...byFile].flatMap(([file, transcript]) => (subagents.has(file) ? [] : transcript));
}

function projectFolders(env: Environment): string[] {
  const former = env.CLAUDE_CONFIG_DIR
    ? []
    : [join(env.XDG_CONFIG_HOME || join(homeDir(env), '.config'), 'claude')];
  return [claudeDir(env), ...former].flatMap((config) => {
    const projects = join(config, 'projects');
    return namesIn(projects)
      .map((name) => join(projects, name))
      .filter((path) => ifPresent(() => statSync(path))?.isDirectory());
  });
}

export function allTranscripts(env: Environment): Transcript[] {
  return projectFolders(env).flatMap(transcriptsUnder);
}

export function firstStep({ files }: Transcript): Step | undefined {
  for (const step of readSteps(files[0]!)) return step;
  return undefined;
}

function worktreeRoots({ root, git }: Repo): string[] {
  if (!git) return [root];
  const folder = join(git.commonDir, 'worktrees');
  const linked = namesIn(folder).flatMap((name) => {
    const marker = readText(join(folder, name, 'gitdir'))?.trim();
    return marker ? dirname(resolve(folder, name, marker)) : [];
  });
  return [root, ...(basename(git.commonDir) === '.git' ? [dirname(git.commonDir)] : []), ...linked];
}

/** The client cuts long folder names, so only their start is compared. */
function folderName(path: string): string {
  return path.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200);
}

/** Those in the client's folders that are named like this repository. Some may be of a namesake. */
export function nearbyTranscripts(repo: Repo, env: Environment): Transcript[] {
  const names = worktreeRoots(repo).map(folderName);
  return projectFolders(env)
    .filter((folder) => names.some((name) => folderName(basename(folder)).startsWith(name)))
    .flatMap(transcriptsUnder);
}

/**
 * The conversations that were started in this repository, in any of its worktrees and subfolders. The transcripts of
 * `known` sessions are not opened to make sure.
 */
export function transcriptsOf(repo: Repo, env: Environment, known?: ReadonlySet<string>): Transcript[] {
  const roots = worktreeRoots(repo);
  // A folder's name is ambiguous: shop/api and shop-api share one. The transcript itself tells.
  const belongs = (transcript: Transcript): boolean => {
    const cwd = firstStep(transcript)?.cwd;
    if (!cwd) return false;
    const owner = findRepo(cwd, env);
    return owner
      ? owner.stateDir === repo.stateDir
      : roots.some((root) => relativeInside(root, cwd) !== undefined);
  };
  return nearbyTranscripts(repo, env).filter(
    (transcript) => known?.has(transcript.session) || belongs(transcript),
  );
}
