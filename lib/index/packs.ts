import { randomBytes } from 'node:crypto';
import { closeSync, fstatSync, openSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { PRIVATE_FILE } from '../repo/state.ts';
import { readAt } from './columns.ts';
import type { Entry, Pack } from './format.ts';
import { packPath } from './reader.ts';
import { FileRecord } from './record.ts';

/** A reader opens every pack of its index, so small ones are gathered once there are more than this. */
const MAX_PACKS = 12;
const LARGE_PACK_SHARE = 1 / 8;
const MIN_USED_SHARE = 3 / 4;

/** The packs of one refresh: those it takes over, and the one it writes. */
export class Packs {
  private readonly descriptors = new Map<string, number>();
  private readonly name = randomBytes(5).toString('hex');
  private readonly known: Record<string, Pack>;

  constructor(
    private readonly folder: string,
    inherited: Record<string, Pack>[],
  ) {
    this.known = Object.assign({}, ...inherited) as Record<string, Pack>;
  }

  /** Appends records to the new pack, and says where each one lies. */
  add(records: readonly Uint8Array[]): Pick<Entry, 'pack' | 'offset' | 'bytes'>[] {
    const pack = (this.known[this.name] ??= { bytes: 0, checksum: 0 });
    const all = Buffer.concat(records);
    writeFileSync(this.descriptor(this.name), all);
    if (all.length > 0) pack.checksum = crc32(all, pack.checksum);
    return records.map(({ length }) => ({
      pack: this.name,
      offset: (pack.bytes += length) - length,
      bytes: length,
    }));
  }

  record(entry: Entry): FileRecord {
    return new FileRecord(this.bytes(entry));
  }

  /** Moves the records of packs that are much outdated, or small and many, into the new pack. */
  tidy(entries: Entry[]): Entry[] {
    const used = usedBytes(entries);
    const total = [...used.values()].reduce((sum, bytes) => sum + bytes, 0);
    const isUntidy = (pack: string): boolean =>
      used.get(pack)! < this.known[pack]!.bytes * MIN_USED_SHARE ||
      (used.size > MAX_PACKS && used.get(pack)! < total * LARGE_PACK_SHARE);
    return entries.map((entry) =>
      entry.bytes > 0 && entry.pack !== this.name && isUntidy(entry.pack)
        ? { ...entry, ...this.add([this.bytes(entry)])[0]! }
        : entry,
    );
  }

  usedBy(entries: readonly Entry[]): Record<string, Pack> {
    return Object.fromEntries([...usedBytes(entries).keys()].map((pack) => [pack, this.known[pack]!]));
  }

  close(): void {
    for (const descriptor of this.descriptors.values()) closeSync(descriptor);
  }

  private bytes({ pack, offset, bytes }: Entry): Uint8Array {
    return readAt(this.descriptor(pack), offset, bytes);
  }

  private descriptor(pack: string): number {
    if (!this.descriptors.has(pack)) {
      this.descriptors.set(
        pack,
        openSync(packPath(this.folder, pack), pack === this.name ? 'ax+' : 'r', PRIVATE_FILE),
      );
    }
    return this.descriptors.get(pack)!;
  }
}

function usedBytes(entries: readonly Entry[]): Map<string, number> {
  const used = new Map<string, number>();
  for (const { pack, bytes } of entries) if (bytes > 0) used.set(pack, (used.get(pack) ?? 0) + bytes);
  return used;
}

export function checksumOf(path: string, from = 0): number {
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    let checksum = 0;
    for (let at = from; at < size; at += 2 ** 22)
      checksum = crc32(readAt(descriptor, at, Math.min(2 ** 22, size - at)), checksum);
    return checksum;
  } finally {
    closeSync(descriptor);
  }
}
