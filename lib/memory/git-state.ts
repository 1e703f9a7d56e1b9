import { join } from 'node:path';
import { counted } from '../host/figures.ts';
import type { Situation } from '../host/intervention.ts';
import { sizeOf } from '../host/transcript-files.ts';
import { isFailure } from '../repo/failure.ts';
import { git } from '../repo/git.ts';
import { scrub } from './scrub.ts';

/** About 2,000 files. `git status` takes longer than all the rest of a handoff beyond that. */
const MAX_INDEX_BYTES = 256 * 1024;
const MAX_CHARS = 180;

/** The branch, whether work is uncommitted, and the last commit. */
export function gitState({ repo, env }: Situation): string | undefined {
  if (!repo.git) return undefined;
  const ask = (...args: string[]): string[] => (git(repo.root, args, env) ?? '').split('\n').filter(Boolean);
  function branchAndChanges(): string[] {
    const [branch, ...files] = ask('status', '--porcelain', '--branch');
    const changes = files.length > 0 ? counted(files.length, 'uncommitted file') : 'clean';
    return branch ? [branch.slice(3).replace(/\.\.\.\S+/, ''), changes] : [];
  }
  try {
    const isLarge = sizeOf(join(repo.git.dir, 'index')) > MAX_INDEX_BYTES;
    const state = isLarge ? ask('branch', '--show-current') : branchAndChanges();
    const head = ask('log', '-1', '--ignore-missing', '--format=at %h %s', 'HEAD');
    return scrub([...state, ...head].join(', '), MAX_CHARS);
  } catch (error) {
    // The packet is still worth having where git refuses the repository.
    if (isFailure(error)) return undefined;
    throw error;
  }
}
