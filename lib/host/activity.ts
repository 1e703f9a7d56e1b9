import { resolve } from 'node:path';
import type { Environment } from '../repo/home.ts';
import { findRepo } from '../repo/root.ts';
import { relativeInside } from '../repo/tree.ts';
import type { LineRange } from './intervention.ts';
import { classifyShell } from './shell.ts';
import { countOf, stringOf, type StepOf } from './transcript.ts';

/** What a tool call does to files, whether through a tool of its own or through Bash. */
export interface Activity {
  action: 'read' | 'search' | 'edit' | 'other';
  /** As the call gave them. */
  paths: string[];
  /** True for a read of all of a file. */
  whole?: boolean;
  lines?: LineRange;
}

function shellActivity(command: string): Activity {
  const { kind, reads, searches, overwrites, edits } = classifyShell(command);
  const written = [...overwrites, ...edits];
  if (written.length > 0) return { action: 'edit', paths: written };
  if (kind === 'search') return { action: 'search', paths: searches.flatMap(({ paths }) => paths) };
  if (kind === 'other') return { action: 'other', paths: reads.map(({ path }) => path) };
  const paths = reads.map(({ path }) => path);
  return { action: 'read', paths, whole: reads.every(({ whole }) => whole), lines: reads[0]?.lines };
}

export function activityOf({ tool, input }: Pick<StepOf<'call'>, 'tool' | 'input'>): Activity {
  const path = stringOf(input.file_path ?? input.notebook_path ?? input.path);
  const paths = path ? [path] : [];
  if (tool === 'Bash') return shellActivity(stringOf(input.command));
  if (tool === 'Grep' || tool === 'Glob') return { action: 'search', paths };
  if (/^(?:(?:Multi|Notebook)?Edit|Write)$/.test(tool)) return { action: 'edit', paths };
  if (tool !== 'Read') return { action: 'other', paths: [] };
  const [start, limit] = [countOf(input.offset) || 1, countOf(input.limit)];
  if (start === 1 && !limit) return { action: 'read', paths, whole: true };
  return { action: 'read', paths, whole: false, lines: [start, limit ? start + limit - 1 : Infinity] };
}

/** Gives a path the name that it has in its repository. One outside keeps its full path. */
export type PathNamer = (path: string, cwd: string) => string;

function nameInside(root: string, path: string, cwd: string): string {
  const absolute = resolve(cwd, path);
  return relativeInside(root, absolute) ?? absolute;
}

/** For one conversation. Where its repository is gone, the first folder that it worked in stands for the root. */
export function pathNamer(env: Environment): PathNamer {
  const roots = new Map<string, string>();
  return (path, cwd) => {
    if (!roots.has(cwd)) roots.set(cwd, findRepo(cwd, env)?.root ?? roots.values().next().value ?? cwd);
    return nameInside(roots.get(cwd)!, path, cwd);
  };
}
