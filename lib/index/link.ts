import { decodeText, hashText } from '../repo/text.ts';
import { isCode } from '../syntax/language.ts';
import { encodeEntry, type Columns, type Entry, type Summary } from './format.ts';
import { graphColumns } from './graph.ts';
import { historyColumns, historyOf } from './history.ts';
import { endsOf, joined } from './lists.ts';
import type { Packs } from './packs.ts';
import { mergePostings } from './postings.ts';
import type { Index, IndexedFile } from './reader.ts';
import { roleOf, ROLES, type Role } from './roles.ts';
import type { Source } from './source.ts';

/** More changed files than this are a bulk edit, which says nothing about the next prompt. */
const MAX_CHANGED_FILES = 200;

export interface Previous {
  index: Index;
  files: ReadonlyMap<string, IndexedFile>;
}

function summarise(
  entries: readonly Entry[],
  roles: readonly Role[],
  source: Source,
  ids: ReadonlyMap<string, number>,
): Summary {
  const counts: Summary['roles'] = {};
  for (const role of roles) counts[role] = (counts[role] ?? 0) + 1;
  const changed = source.changed().flatMap((path) => ids.get(path) ?? []);
  return {
    roles: counts,
    files: ids.size,
    unparsed: entries.filter(({ parsed }) => !parsed).length,
    averageLength: entries.reduce((sum, { length }) => sum + length, 0) / (ids.size || 1),
    head: source.head,
    changed: changed.length > MAX_CHANGED_FILES ? [] : changed.sort((a, b) => a - b),
  };
}

/** Joins the records of single files, in the order of their paths, into an index of the whole. */
export async function link(
  entries: readonly Entry[],
  source: Source,
  packs: Packs,
  previous: Previous | undefined,
): Promise<{ columns: Columns; summary: Summary }> {
  const ids = new Map<string, number>();
  const added: number[] = [];
  const kept = new Int32Array(previous?.index.idCount ?? 0).fill(-1);
  let hasSameFiles = previous?.index.idCount === entries.length;

  const roles = entries.map((entry, id): Role => {
    const old = previous?.files.get(entry.path);
    hasSameFiles &&= old?.id === id && old.bytes > 0 === entry.bytes > 0;
    if (entry.bytes === 0) return 'skipped';
    ids.set(entry.path, id);
    if (old?.digest === entry.digest && old.parsed === entry.parsed) {
      kept[old.id] = id;
      return old.role;
    }
    added.push(id);
    return roleOf(entry.path);
  });

  const paths = new Set(entries.map(({ path }) => path));
  const project = {
    entries,
    ids,
    structureOf: (id: number) =>
      entries[id]!.bytes > 0 && entries[id]!.parsed ? packs.record(entries[id]!).structure() : undefined,
    read(path: string): string | undefined {
      const [bytes] = paths.has(path) ? source.read([path]) : [];
      return bytes && decodeText(bytes);
    },
  };
  const isEdit = previous && hasSameFiles && added.length < entries.length / 4;
  const hasSameHistory = hasSameFiles && previous?.index.summary.head === source.head;
  const encoded = entries.map((entry) => Buffer.from(encodeEntry(entry)));

  const columns: Columns = {
    entryEnds: endsOf(encoded),
    entry: joined(Uint8Array, encoded),
    pathHash: Uint32Array.from(entries, ({ path }) => hashText(path)),
    role: Uint8Array.from(roles, (role) => ROLES.indexOf(role)),
    isCode: Uint8Array.from(entries, ({ path, bytes }) => Number(bytes > 0 && isCode(path))),
    length: Uint32Array.from(entries, ({ length }) => length),
    ...graphColumns(project, isEdit ? { previous: previous.index, changed: added } : undefined),
    ...mergePostings(entries, added, packs, previous?.index, kept),
    ...(hasSameHistory
      ? historyOf(previous!.index)
      : historyColumns(await source.history(), ids, entries.length)),
  };
  return { columns, summary: summarise(entries, roles, source, ids) };
}
