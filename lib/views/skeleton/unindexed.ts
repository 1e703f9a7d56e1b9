import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Situation } from '../../host/intervention.ts';
import { diskSource } from '../../index/disk-source.ts';
import { graphColumns } from '../../index/graph.ts';
import { roleOf, ROLES } from '../../index/roles.ts';
import { isSkippedUnread } from '../../index/skipping.ts';
import type { Source, SourceFile } from '../../index/source.ts';
import { runtimeDir } from '../../repo/runtime.ts';
import { decodeText } from '../../repo/text.ts';
import { isCode } from '../../syntax/language.ts';
import { parseFiles, type Parsed, type Share } from './parse-files.ts';
import type { Code } from './skeleton.ts';

/** Each thread gets a copy of all files. More than this goes through the index, which reads them in batches. */
const MAX_BYTES = 32 * 1024 * 1024;
const MAX_THREADS = 6;
/** A thread takes about as long to start as this takes to parse. */
const BYTES_PER_THREAD = 1024 * 1024;

function sizeOf(files: readonly SourceFile[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}

async function parseInThreads(wanted: readonly SourceFile[], source: Source): Promise<Parsed[]> {
  const largestFirst = wanted.toSorted((a, b) => b.size - a.size).map(({ path }) => path);
  const files = source
    .read(largestFirst)
    .flatMap((bytes, at) => (bytes ? { path: largestFirst[at]!, bytes } : []));
  const share: Share = { files, next: new Int32Array(new SharedArrayBuffer(4)) };
  const threads = Math.min(availableParallelism(), MAX_THREADS, Math.ceil(sizeOf(wanted) / BYTES_PER_THREAD));
  const others = Array.from({ length: threads - 1 }, async () => {
    const [json] = (await once(
      new Worker(join(runtimeDir, 'skeleton-worker.cjs'), { workerData: share }),
      'message',
    )) as [string];
    return JSON.parse(json) as Parsed[];
  });
  return (await Promise.all([parseFiles(share), ...others])).flat();
}

/** The code under a folder, parsed on the spot. Centrality then counts only the imports within that folder. */
export async function unindexedCode(folder: string, { repo, env }: Situation): Promise<Code | undefined> {
  const source = await diskSource(repo, env);
  const entries = source.files
    .filter(({ path, size }) => !isSkippedUnread(path, size))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const wanted = entries.filter(
    ({ path }) => isCode(path) && (!folder || `${path}/`.startsWith(`${folder}/`)),
  );
  if (sizeOf(wanted) > MAX_BYTES) return undefined;

  const read = (path: string): string => decodeText(source.read([path])[0] ?? new Uint8Array());
  const structures = new Map(await parseInThreads(wanted, source));

  const ids = new Map(entries.map(({ path }, id) => [path, id]));
  const { centrality } = graphColumns({
    entries,
    ids,
    read,
    structureOf: (id) => structures.get(entries[id]!.path),
  });
  const files = wanted
    .map(({ path }) => path)
    .filter((path) => structures.has(path))
    .map((path) => ({
      path,
      place: ROLES.indexOf(roleOf(path)),
      rank: centrality[ids.get(path)!]!,
    }));
  files.sort((a, b) => a.place - b.place || b.rank - a.rank);
  return {
    count: files.length,
    pathAt: (place) => files[place]!.path,
    structureOf: async (path) => structures.get(path),
  };
}
