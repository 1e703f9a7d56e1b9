import { BUCKET_BITS, COUNT_BITS, MAX_COUNT, type Columns, type Entry } from './format.ts';
import type { Packs } from './packs.ts';
import type { Index } from './reader.ts';

type PostingColumns = Pick<Columns, 'bucketEnds' | 'key' | 'postingEnds' | 'posting'>;

/** Pairs of a posting and its key, in the order of key and then file. */
function sortedPairs(entries: readonly Entry[], ids: readonly number[], packs: Packs): Uint32Array {
  const pairs = new Uint32Array(2 * ids.reduce((sum, id) => sum + entries[id]!.keyCount, 0));
  let at = 0;
  for (const id of ids) {
    const { keys, ends } = packs.record(entries[id]!);
    for (let key = 0, start = 0; key < keys.length; start = ends[key++]!) {
      pairs[at++] = (id << COUNT_BITS) | Math.min(ends[key]! - start, MAX_COUNT);
      pairs[at++] = keys[key]!;
    }
  }
  // Read as little-endian 64-bit numbers, the pairs sort natively and in place.
  new BigUint64Array(pairs.buffer).sort();
  return pairs;
}

function bucketEndsOf(keys: Uint32Array): Uint32Array {
  const ends = new Uint32Array(2 ** BUCKET_BITS);
  for (let at = 0; at < keys.length; at++) ends[keys[at]! >>> (32 - BUCKET_BITS)]!++;
  for (let bucket = 1; bucket < ends.length; bucket++) ends[bucket]! += ends[bucket - 1]!;
  return ends;
}

/**
 * Merges the postings that the previous index has of unchanged files with those of the `added` ones, in one pass.
 * `kept` maps a previous id to its new one, or to -1. A full build is the same merge with nothing kept, so both
 * give the same bytes.
 */
export function mergePostings(
  entries: readonly Entry[],
  added: readonly number[],
  packs: Packs,
  previous: Index | undefined,
  kept: Int32Array,
): PostingColumns {
  const pairs = sortedPairs(entries, added, packs);
  const old = (name: 'key' | 'postingEnds' | 'posting'): Uint32Array =>
    previous?.columns.slice(name, 0, previous.columns.count(name)) ?? new Uint32Array();
  const [oldKeys, oldEnds, oldPostings] = [old('key'), old('postingEnds'), old('posting')];

  const posting = new Uint32Array(entries.reduce((sum, entry) => sum + entry.keyCount, 0));
  // Pages that are never written take no memory, so the generous size is free.
  const key = new Uint32Array(oldKeys.length + pairs.length / 2);
  const postingEnds = new Uint32Array(key.length);
  let [keyCount, written, oldKey, oldAt, pair] = [0, 0, 0, 0, 0];

  while (oldKey < oldKeys.length || pair < pairs.length) {
    const isOld = oldKey < oldKeys.length && (pair === pairs.length || oldKeys[oldKey]! <= pairs[pair + 1]!);
    const current = isOld ? oldKeys[oldKey]! : pairs[pair + 1]!;
    const start = written;
    let pairsEnd = pair;
    while (pairsEnd < pairs.length && pairs[pairsEnd + 1] === current) pairsEnd += 2;

    for (const oldEnd = isOld ? oldEnds[oldKey++]! : oldAt; oldAt < oldEnd; oldAt++) {
      const id = kept[oldPostings[oldAt]! >>> COUNT_BITS]!;
      if (id < 0) continue;
      for (; pair < pairsEnd && pairs[pair]! >>> COUNT_BITS < id; pair += 2)
        posting[written++] = pairs[pair]!;
      posting[written++] = (id << COUNT_BITS) | (oldPostings[oldAt]! & MAX_COUNT);
    }
    for (; pair < pairsEnd; pair += 2) posting[written++] = pairs[pair]!;

    if (written === start) continue;
    key[keyCount] = current;
    postingEnds[keyCount++] = written;
  }

  const keys = key.subarray(0, keyCount);
  return {
    bucketEnds: bucketEndsOf(keys),
    key: keys,
    postingEnds: postingEnds.subarray(0, keyCount),
    posting,
  };
}
