import { DirectedGraph } from 'graphology';
import pagerank from 'graphology-metrics/centrality/pagerank.js';
import { createResolver, isResolverConfig } from '../syntax/resolve.ts';
import type { Structure } from '../syntax/structure.ts';
import type { Columns, Entry } from './format.ts';
import { endsOf, inverted, joined } from './lists.ts';
import { filesMentioning } from './lookup.ts';
import type { Index } from './reader.ts';

type GraphColumns = Pick<Columns, 'importEnds' | 'import' | 'importerEnds' | 'importer' | 'centrality'>;

export interface Project {
  entries: readonly Pick<Entry, 'path'>[];
  ids: ReadonlyMap<string, number>;
  structureOf(id: number): Structure | undefined;
  read(path: string): string | undefined;
}

function offeredNames(structure: Structure | undefined): string[] {
  const symbols = structure?.symbols ?? [];
  const isOuter = (parent?: number): boolean => parent === undefined || symbols[parent]!.kind === 'module';
  return symbols
    .filter(({ parent, kind }) => kind !== 'method' && kind !== 'module' && isOuter(parent))
    .map(({ name }) => name);
}

function usedNames({ symbols, calls, references }: Structure): Set<string> {
  const names = new Set([...calls, ...references]);
  for (const symbol of symbols)
    for (const list of [symbol.calls, symbol.bases]) list?.forEach((name) => names.add(name));
  return names;
}

/** Gives the files that a file depends on. Of a whole package, only the files that define a name it uses count. */
function dependencyFinder({ entries, ids, structureOf, read }: Project): (id: number) => number[] {
  const resolver = createResolver({ paths: entries.map(({ path }) => path), read });
  const offers = new Map<number, string[]>();
  function offered(id: number): string[] {
    if (!offers.has(id)) offers.set(id, offeredNames(structureOf(id)));
    return offers.get(id)!;
  }

  return (id) => {
    const structure = structureOf(id);
    if (!structure) return [];
    const { path } = entries[id]!;
    const scopes = structure.imports.map((imported) => resolver.resolve(path, imported));
    scopes.push({ files: resolver.siblings(path), wholePackage: true });

    const used = usedNames(structure);
    const targets = new Set<number>();
    for (const { files, wholePackage } of scopes) {
      for (const file of files) {
        const target = ids.get(file);
        if (target === undefined || target === id) continue;
        if (!wholePackage || offered(target).some((name) => used.has(name))) targets.add(target);
      }
    }
    return [...targets].sort((a, b) => a - b);
  };
}

/**
 * The files whose dependencies can differ from those in the previous index: the changed ones, and those that
 * mention a name which appeared or went. Undefined when any can, because a file or a setting came or went.
 */
function affectedFiles(
  project: Project,
  previous: Index,
  changed: readonly number[],
): Set<number> | undefined {
  const affected = new Set(changed);
  for (const id of changed) {
    const old = previous.find(project.entries[id]!.path);
    if (old?.id !== id || isResolverConfig(old.path)) return undefined;
    const before = new Set(offeredNames(previous.record(old).structure()));
    const after = new Set(offeredNames(project.structureOf(id)));
    for (const name of [...before, ...after].filter((each) => before.has(each) !== after.has(each))) {
      const users = filesMentioning(previous, name);
      if (!users) return undefined;
      for (const user of users) affected.add(user);
    }
  }
  return affected;
}

function centralityOf(imports: readonly (number[] | Uint32Array)[]): Float32Array {
  const graph = new DirectedGraph();
  imports.forEach((targets, id) => {
    for (const target of targets) graph.mergeEdge(id, target);
  });
  const centrality = new Float32Array(imports.length);
  if (graph.order === 0) return centrality;
  const ranks = pagerank(graph, { getEdgeWeight: null, maxIterations: 200, tolerance: 1e-3 / graph.order });
  for (const [id, rank] of Object.entries(ranks)) centrality[Number(id)] = rank * graph.order;
  return centrality;
}

/** `edit` is given when the previous index has the same files under the same ids, and only some have changed. */
export function graphColumns(
  project: Project,
  edit?: { previous: Index; changed: readonly number[] },
): GraphColumns {
  const { entries } = project;
  const affected = edit && affectedFiles(project, edit.previous, edit.changed);
  const dependenciesOf = affected?.size === 0 ? () => [] : dependencyFinder(project);
  if (affected) for (const name of ['import', 'importEnds'] as const) edit.previous.columns.all(name);
  const imports = entries.map((_, id) =>
    !affected || affected.has(id) ? dependenciesOf(id) : edit.previous.imports(id),
  );

  const isSame =
    affected && [...affected].every((id) => imports[id]!.join() === edit.previous.imports(id).join());
  const importers = inverted(imports, entries.length);
  return {
    importEnds: endsOf(imports),
    import: joined(Uint32Array, imports),
    importerEnds: endsOf(importers),
    importer: joined(Uint32Array, importers),
    centrality: isSame ? edit.previous.columns.all('centrality') : centralityOf(imports),
  };
}
