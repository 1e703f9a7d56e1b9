import MiniSearch from 'minisearch';
import { currentStructure } from '../../index/current.ts';
import { filesDefining } from '../../index/lookup.ts';
import type { Index } from '../../index/reader.ts';
import { Field, partsOf, termsOf, wordsOf } from '../../index/words.ts';
import type { Tree } from '../../repo/tree.ts';
import type { CodeSymbol } from '../../syntax/structure.ts';

export interface Sources {
  tree: Tree;
  index: Index;
}

/** A symbol, true of its file as that is now. */
export interface Located {
  path: string;
  /** With its owner, as in `Cart.total`. */
  symbol: string;
  kind: CodeSymbol['kind'];
  start: number;
  end: number;
  signature: string;
  doc?: string;
}

export interface Entry {
  located: Located;
  code: CodeSymbol;
  /** Its owners' names, outermost first, and then its own. */
  names: string[];
}

/** For a name as common as `get`, only the first files are opened. */
export const MAX_FILES = 2000;
const MAX_SIMILAR_FILES = 100;

export async function entriesIn(path: string, sources: Sources): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const code of (await currentStructure(sources, path))?.symbols ?? []) {
    const { name, kind, start, end, signature, doc, owner, parent = -1 } = code;
    const names = [...(entries[parent]?.names.slice(-4) ?? []), ...(owner ? [owner] : []), name];
    entries.push({
      code,
      names,
      located: { path, symbol: names.slice(-2).join('.'), kind, start, end, signature, doc },
    });
  }
  return entries.filter(({ code }) => code.kind !== 'heading');
}

/** The project's own code before its tests and examples, and within each the most central first. */
export function byStanding(ids: readonly number[], { columns }: Index): number[] {
  const [roles, centrality] = [columns.all('role'), columns.all('centrality')];
  return ids.toSorted((a, b) => roles[a]! - roles[b]! || centrality[b]! - centrality[a]! || a - b);
}

export function pathsByStanding(ids: readonly number[], index: Index): string[] {
  return byStanding(ids, index).map((id) => index.file(id).path);
}

async function entriesOf(
  paths: readonly string[],
  sources: Sources,
  keep: (entry: Entry) => boolean,
): Promise<Entry[]> {
  const found: Entry[] = [];
  for (const path of paths.slice(0, MAX_FILES))
    for (const entry of await entriesIn(path, sources)) if (keep(entry)) found.push(entry);
  return found;
}

function loosely(name: string): string {
  return name.toLowerCase().replaceAll('_', '');
}

/**
 * The definitions of `total`, `Cart.total`, `Cart::total` or `cart.total`, where `cart` is in the path. Case and
 * underscores count only when a definition matches them.
 */
export async function definitionsOf(query: string, sources: Sources, inFile?: string): Promise<Entry[]> {
  const bare = query.replace(/\(\)$/, '');
  const owners = /\s/.test(bare) ? [bare] : bare.split(/::|->|[.\\]|(?<=\w)#/).filter(Boolean);
  const name = owners.pop() ?? '';
  const paths = inFile ? [inFile] : pathsByStanding(filesDefining(sources.index, name), sources.index);
  const loose = await entriesOf(paths, sources, ({ code, names, located }) => {
    const around = [...located.path.split(/[/.]/), ...names.slice(0, -1)].map(loosely);
    return loosely(code.name) === loosely(name) && owners.every((owner) => around.includes(loosely(owner)));
  });
  const exact = loose.filter(({ code }) => code.name === name);
  const owned = exact.filter(({ names }) => owners.length > 0 && names.at(-2) === owners.at(-1));
  return [owned, exact, loose].find((entries) => entries.length > 0) ?? [];
}

/** Symbols whose names share words with the query, best first. */
export async function similarTo(query: string, sources: Sources): Promise<Entry[]> {
  const { index } = sources;
  const scores = new Map<number, number>();
  for (const term of new Set(termsOf(query))) {
    const ids = index.filesWith((term | Field.name) >>> 0);
    for (const id of ids) scores.set(id, (scores.get(id) ?? 0) + Math.log(1 + index.idCount / ids.length));
  }
  const best = [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_SIMILAR_FILES)
    .map(([id]) => id);
  const entries = await entriesOf(pathsByStanding(best, index), sources, () => true);

  const search = new MiniSearch<{ id: number; name: string }>({
    fields: ['name'],
    tokenize: (text) => wordsOf(text).flatMap(partsOf),
  });
  search.addAll(entries.map(({ located }, id) => ({ id, name: located.symbol })));
  return search.search(query, { prefix: true, fuzzy: 0.25 }).map(({ id }) => entries[id as number]!);
}
