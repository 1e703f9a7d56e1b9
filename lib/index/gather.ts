import { hash } from 'node:crypto';
import { languageOf } from '../syntax/language.ts';
import type { Job } from './batch.ts';
import type { Entry } from './format.ts';
import type { Packs } from './packs.ts';
import type { Pool } from './pool.ts';
import { FileRecord } from './record.ts';
import type { Source, SourceFile } from './source.ts';

const BATCH_BYTES = 1024 * 1024;
const BATCH_FILES = 200;

export interface Gathering {
  source: Source;
  packs: Packs;
  pool: Pool;
  /** By path, the records that earlier indexes have. One is used again if the content is the same. */
  known: ReadonlyMap<string, readonly Entry[]>;
  parse: boolean;
  /** Once this is true, the remaining files are indexed by their words alone. */
  isOutOfTime?: () => boolean;
  onProgress?: (done: number, total: number) => void;
}

function inBatches(files: readonly SourceFile[]): SourceFile[][] {
  const batches: SourceFile[][] = [];
  let bytes = Infinity;
  for (const file of files) {
    if (bytes > BATCH_BYTES || batches.at(-1)!.length >= BATCH_FILES) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)!.push(file);
    bytes += file.size;
  }
  return batches;
}

/** Reads the files, and gives an entry for each one that is still there, in no order. */
export async function gatherEntries(files: readonly SourceFile[], gathering: Gathering): Promise<Entry[]> {
  const { source, packs, pool, known, onProgress } = gathering;
  const entries: Entry[] = [];

  function prepare(batch: SourceFile[]): {
    jobs: Job[];
    pending: Pick<Entry, 'path' | 'stamp' | 'digest' | 'parsed'>[];
  } {
    const parse = gathering.parse && !gathering.isOutOfTime?.();
    const prepared: ReturnType<typeof prepare> = { jobs: [], pending: [] };
    source.read(batch.map(({ path }) => path)).forEach((bytes, at) => {
      if (!bytes) return;
      const { path, stamp } = batch[at]!;
      const digest = hash('sha1', bytes, 'base64').slice(0, 12);
      const same = known.get(path)?.find((entry) => entry.digest === digest && (entry.parsed || !parse));
      if (same) return void entries.push({ ...same, stamp });
      // A small Buffer shares its memory with others, so it cannot be handed to a thread.
      prepared.jobs.push({ path, bytes: new Uint8Array(bytes), parse });
      prepared.pending.push({ path, stamp, digest, parsed: parse || !languageOf(path) });
    });
    return prepared;
  }

  const batches = inBatches(files);
  function* prepared(): Generator<ReturnType<typeof prepare>> {
    for (const batch of batches) yield prepare(batch);
  }

  await pool.run(prepared(), batches.length, ({ pending }, records) => {
    packs.add(records).forEach((place, at) => {
      const record = place.bytes > 0 ? new FileRecord(records[at]!) : undefined;
      const sizes = { keyCount: record?.keys.length ?? 0, length: record?.places.length ?? 0 };
      entries.push({ ...pending[at]!, ...(!record && { parsed: true }), ...place, ...sizes });
    });
    onProgress?.(entries.length, files.length);
  });
  return entries;
}
