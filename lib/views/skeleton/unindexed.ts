import type { Situation } from '../../host/intervention.ts';
import { withoutSecrets } from '../../index/analyse.ts';
import { diskSource } from '../../index/disk-source.ts';
import { graphColumns } from '../../index/graph.ts';
import { roleOf, ROLES } from '../../index/roles.ts';
import { isSkippedText, isSkippedUnread } from '../../index/skipping.ts';
import { decodeText } from '../../repo/text.ts';
import { parseStructure } from '../../syntax/parse.ts';
import type { Structure } from '../../syntax/structure.ts';
import { isUnder } from '../lookup/files.ts';
import { isCode } from '../outline/calls.ts';
import type { Code } from './skeleton.ts';

/** Above this, the index's threads make up for the words and history that it also reads. */
const MAX_BYTES = 32 * 1024 * 1024;

/** The code under a folder, parsed on the spot. Centrality then counts only the imports within that folder. */
export async function unindexedCode(folder: string, { repo, env }: Situation): Promise<Code | undefined> {
  const source = await diskSource(repo, env);
  const entries = source.files
    .filter(({ path, size }) => !isSkippedUnread(path, size))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const wanted = entries.filter(({ path }) => isCode(path) && isUnder(folder, path));
  if (wanted.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) return undefined;

  const read = (path: string): string => decodeText(source.read([path])[0] ?? new Uint8Array());
  const structures = new Map<string, Structure>();
  for (const { path } of wanted) {
    const text = read(path);
    const structure = isSkippedText(path, text) ? undefined : await parseStructure(path, text);
    if (structure) structures.set(path, withoutSecrets(structure));
  }

  const ids = new Map(entries.map(({ path }, id) => [path, id]));
  const { centrality } = graphColumns({
    entries,
    ids,
    read,
    structureOf: (id) => structures.get(entries[id]!.path),
  });
  const files = [...structures.keys()].map((path) => ({
    path,
    place: ROLES.indexOf(roleOf(path)),
    rank: centrality[ids.get(path)!]!,
  }));
  return {
    paths: files.sort((a, b) => a.place - b.place || b.rank - a.rank).map(({ path }) => path),
    structureOf: async (path) => structures.get(path),
  };
}
