import { changedTogether } from '../../index/lookup.ts';
import type { IndexedFile } from '../../index/reader.ts';
import { pathsByStanding, type Sources } from './definitions.ts';

export interface Dependencies {
  path: string;
  imports: string[];
  importedBy: string[];
}

export interface Hotspot {
  path: string;
  commits: number;
  lastChanged: string;
  lastSubject: string;
}

/** The index may still list a file that has been deleted or denied since. */
function shownPaths(ids: Iterable<number>, { index, tree }: Sources): string[] {
  return pathsByStanding([...ids], index).filter((path) => tree.stat(path));
}

export function dependenciesOf({ id, path }: IndexedFile, sources: Sources): Dependencies {
  const { index } = sources;
  return {
    path,
    imports: shownPaths(index.imports(id), sources),
    importedBy: shownPaths(index.importers(id), sources),
  };
}

/** The files that the most recent commits changed most often. */
export function hotspotsIn(folder: string, limit: number, { index, tree }: Sources): Hotspot[] {
  const ends = index.columns.all('changeEnds');
  const changed = index
    .idsUnder(folder)
    .filter((id) => ends[id]! > (ends[id - 1] ?? 0))
    .map((id) => ({ id, commits: index.commitsOf(id) }))
    .sort((a, b) => b.commits.length - a.commits.length || a.commits[0]! - b.commits[0]!);

  const hotspots: Hotspot[] = [];
  for (const { id, commits } of changed) {
    if (hotspots.length >= limit) break;
    const { path } = index.file(id);
    const { subject, time } = index.commit(commits[0]!);
    const lastChanged = new Date(time * 1000).toISOString().slice(0, 10);
    if (tree.stat(path)) hotspots.push({ path, commits: commits.length, lastChanged, lastSubject: subject });
  }
  return hotspots;
}

/** The files that were in at least two commits with this one, most often first. */
export function companionsOf(path: string, { index, tree }: Sources): { path: string; commits: number }[] {
  const file = index.find(path);
  return [...(file ? changedTogether(index, file.id) : [])]
    .filter(([, commits]) => commits > 1)
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .map(([id, commits]) => ({ path: index.file(id).path, commits }))
    .filter((other) => tree.stat(other.path));
}
