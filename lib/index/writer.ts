import { closeSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { PRIVATE_FILE } from '../repo/state.ts';
import { COLUMNS, INDEX_VERSION, MAGIC, type ColumnName, type Columns, type Header } from './format.ts';

/**
 * Writes the index beside its place and renames it there, so that a reader sees the old one or the new one. It is
 * written column by column and not synced: it can be hundreds of megabytes, and a damaged one is rebuilt.
 */
export function writeIndex(path: string, columns: Columns, about: Pick<Header, 'summary' | 'packs'>): void {
  const names = Object.keys(COLUMNS) as ColumnName[];
  let bodyBytes = 0;
  const places = names.map((name) => [
    name,
    [(bodyBytes += columns[name].byteLength) - columns[name].byteLength, columns[name].length],
  ]);
  const header = Buffer.from(
    JSON.stringify({ ...about, columns: Object.fromEntries(places), bodyBytes } satisfies Header),
  );

  const parts = [header, ...names.map((name) => columns[name])].filter((part) => part.length > 0);
  const checksum = parts.reduce((sum, part) => crc32(part, sum), 0);
  const descriptor = openSync(`${path}.${process.pid}.partial`, 'wx', PRIVATE_FILE);
  try {
    for (const part of [Uint32Array.of(MAGIC, INDEX_VERSION, header.length, checksum), ...parts])
      writeFileSync(descriptor, part);
  } finally {
    closeSync(descriptor);
  }
  renameSync(`${path}.${process.pid}.partial`, path);
}
