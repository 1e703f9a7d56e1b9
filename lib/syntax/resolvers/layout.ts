import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import * as v from 'valibot';
import type { Import } from '../structure.ts';

export interface Project {
  paths: readonly string[];
  read(path: string): string | undefined;
}

export interface LanguageResolver {
  resolve(path: string, imported: Import): string | string[] | { package: string[] } | undefined;
  siblings?(path: string): string[];
}

/** The project's files, arranged for look-ups. The root folder is the empty string. */
export interface Layout extends Project {
  has(path: string): boolean;
  /** The files directly in a folder. */
  filesIn(folder: string, extension: string): string[];
  /** The files whose path ends with these whole segments. */
  endingWith(suffix: string): string[];
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function joinPath(...parts: string[]): string {
  return posix.join('.', ...parts).replace(/^\.(?:\/|$)|\/$/g, '');
}

/** The folders around a path, from the nearest to the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folderOf(path); folder; folders.push(folder)) folder = folderOf(folder);
  return folders;
}

/** Of several candidates, the one that shares most of its path with `path`; then the shortest. */
export function nearest(path: string, candidates: readonly string[]): string | undefined {
  if (candidates.length < 2) return candidates[0];
  for (const folder of foldersAbove(path)) {
    const inside = candidates.filter((candidate) => !folder || candidate.startsWith(`${folder}/`));
    if (inside.length > 0) return inside.reduce((best, other) => (other.length < best.length ? other : best));
  }
  return undefined;
}

export function memoise<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}

export function groupBy(
  paths: readonly string[],
  keyOf: (path: string) => string | undefined,
): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const key = keyOf(path);
    if (key !== undefined && !groups.get(key)?.push(path)) groups.set(key, [path]);
  }
  return groups;
}

/** A JSON file of the project. One that is absent, broken or of another shape resolves nothing, and is no error. */
export function readConfig<Schema extends v.GenericSchema>(
  project: Project,
  path: string,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  const result = v.safeParse(schema, parse(project.read(path) ?? ''));
  return result.success ? result.output : undefined;
}

export function layoutOf(project: Project): Layout {
  const { paths } = project;
  const all = new Set(paths);
  const foldersWith = memoise((extension) =>
    groupBy(paths, (path) => (path.endsWith(extension) ? folderOf(path) : undefined)),
  );
  let byName: Map<string, string[]> | undefined;
  return {
    paths,
    read: (path) => (all.has(path) ? project.read(path) : undefined),
    has: (path) => all.has(path),
    filesIn: (folder, extension) => foldersWith(extension).get(folder) ?? [],
    endingWith: memoise((suffix) => {
      const named = (byName ??= groupBy(paths, nameOf)).get(nameOf(suffix)) ?? [];
      const tail = `/${suffix}`;
      return named.filter((path) => path === suffix || path.endsWith(tail));
    }),
  };
}
