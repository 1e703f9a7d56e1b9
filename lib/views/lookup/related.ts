import { currentStructure } from '../../index/current.ts';
import { filesDefining, filesMentioning } from '../../index/lookup.ts';
import { roleOf } from '../../index/roles.ts';
import { partsOf } from '../../index/words.ts';
import { folderOf } from '../../syntax/resolvers/layout.ts';
import {
  entriesIn,
  MAX_FILES,
  pathsByStanding,
  type Entry,
  type Located,
  type Sources,
} from './definitions.ts';
import { companionsOf } from './files.ts';

/** A symbol, or a whole file for code outside any. */
export type User = Located | { path: string };

export interface Related {
  definition: Located;
  callers: User[];
  callees: Located[];
  subclasses: Located[];
  tests: User[];
  changesWith: { path: string; commits: number }[];
}

/** Ids of the files that can reach a file: itself, its importers, and theirs, as through a package's entry. */
function reachOf(path: string, { index }: Sources): Set<number> {
  const id = index.find(path)?.id;
  const direct = id === undefined ? [] : [id, ...index.importers(id)];
  return new Set([...direct, ...direct.flatMap((each) => [...index.importers(each)])]);
}

/** Calls are known by name alone, so where several files define the name, only those that can reach this one count. */
function possibleUsers({ code, located }: Entry, sources: Sources): string[] {
  const { index } = sources;
  const reach = reachOf(located.path, sources);
  const definers = new Set(filesDefining(index, code.name));
  const isMethod = code.kind === 'method';
  const ids = (filesMentioning(index, code.name) ?? [...reach]).filter((id) => {
    const { path } = index.file(id);
    if (definers.size <= 1 || path === located.path) return true;
    if (isMethod) return reach.has(id) || folderOf(path) === folderOf(located.path);
    return reach.has(id) && !definers.has(id);
  });
  return pathsByStanding(ids, index).slice(0, MAX_FILES);
}

/** Each called name's definition in the same file, or else in one that it imports, or else the only one there is. */
async function calleesOf(target: Entry, sources: Sources): Promise<Located[]> {
  const { index } = sources;
  const { path, start, end } = target.located;
  const own = await entriesIn(path, sources);
  const isInside = ({ located }: Entry): boolean => located.start >= start && located.end <= end;
  const id = index.find(path)?.id;
  const imported = new Set(id === undefined ? [] : index.imports(id));

  const callees: Located[] = [];
  for (const name of new Set(own.filter(isInside).flatMap(({ code }) => code.calls ?? []))) {
    const isCalled = ({ code }: Entry): boolean => code.name === name;
    const definers = filesDefining(index, name);
    // A name such as `get` or `update` is mostly called on a library's object.
    const isTelling = partsOf(name).length > 1;
    const elsewhere = definers.filter(
      (definer) => imported.has(definer) || (isTelling && definers.length === 1),
    );
    const found = own.filter(isCalled);
    if (found.some(isInside)) continue;
    for (const other of found.length > 0 ? [] : pathsByStanding(elsewhere, index)) {
      const entries =
        roleOf(other) !== 'test' || roleOf(path) === 'test' ? await entriesIn(other, sources) : [];
      found.push(
        ...entries.filter(
          (entry) => isCalled(entry) && (isTelling || definers.length === 1 || entry.code.kind !== 'method'),
        ),
      );
    }
    const callee = found.find(({ names }) => names.at(-2) === target.names.at(-2)) ?? found[0];
    if (callee) callees.push(callee.located);
  }
  return callees;
}

export async function relatedTo(target: Entry, sources: Sources): Promise<Related> {
  const { name } = target.code;
  const related: Related = {
    definition: target.located,
    callers: [],
    callees: await calleesOf(target, sources),
    subclasses: [],
    tests: [],
    changesWith: companionsOf(target.located.path, sources),
  };
  for (const path of possibleUsers(target, sources)) {
    const entries = await entriesIn(path, sources);
    const users: User[] = entries
      .filter(({ code }) => code.calls?.includes(name))
      .map(({ located }) => located);
    const { calls = [], references = [] } = (await currentStructure(sources, path)) ?? {};
    const isTest = roleOf(path) === 'test';
    if (calls.includes(name) || (isTest && users.length === 0 && references.includes(name)))
      users.push({ path });
    related[isTest ? 'tests' : 'callers'].push(...users);
    related.subclasses.push(
      ...entries.filter(({ code }) => code.bases?.includes(name)).map(({ located }) => located),
    );
  }
  return related;
}
