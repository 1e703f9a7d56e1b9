import { fstatSync, readSync } from 'node:fs';
import { COLUMNS, INDEX_VERSION, MAGIC, PREAMBLE_BYTES } from './format.ts';
import type { Column, ColumnName, Header, ListName } from './format.ts';

/** Up to this size one read of a whole column is cheaper than several by position. */
const SMALL_COLUMN_BYTES = 96 * 1024;

export function readAt(descriptor: number, position: number, length: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  if (readSync(descriptor, bytes, 0, length, position) < length) throw new Error('the index is cut short');
  return bytes;
}

/** An open index file. It stays whole while it is open, because a refresh replaces the file and never changes it. */
export class ColumnFile {
  readonly header: Header;
  readonly checksum: number;
  readonly bytes: number;
  private readonly bodyAt: number;
  private readonly loaded: { [Name in ColumnName]?: Column<Name> } = {};

  constructor(readonly descriptor: number) {
    this.bytes = fstatSync(descriptor).size;
    const preamble = new Uint32Array(readAt(descriptor, 0, PREAMBLE_BYTES).buffer);
    const headerBytes = preamble[2]!;
    if (preamble[0] !== MAGIC || preamble[1] !== INDEX_VERSION || headerBytes > this.bytes) {
      throw new Error('the index has an unknown format');
    }
    this.checksum = preamble[3]!;
    this.header = JSON.parse(
      Buffer.from(readAt(descriptor, PREAMBLE_BYTES, headerBytes).buffer).toString(),
    ) as Header;
    this.bodyAt = PREAMBLE_BYTES + headerBytes;
    if (this.bodyAt + this.header.bodyBytes !== this.bytes) throw new Error('the index is cut short');
  }

  count(name: ColumnName): number {
    return this.header.columns[name][1];
  }

  all<Name extends ColumnName>(name: Name): Column<Name> {
    return (this.loaded[name] ??= this.read(name, 0, this.count(name)) as never);
  }

  slice<Name extends ColumnName>(name: Name, from: number, to: number): Column<Name> {
    const whole = this.loaded[name] ?? (this.isSmall(name) ? this.all(name) : undefined);
    return whole ? (whole.subarray(from, to) as Column<Name>) : this.read(name, from, to);
  }

  /** The list of one file, key or commit. */
  list<Name extends ListName>(name: Name, at: number): Column<Name> {
    const ends = this.slice(`${name}Ends` as `${ListName}Ends`, at > 0 ? at - 1 : 0, at + 1);
    return this.slice(name, at > 0 ? ends[0]! : 0, ends[ends.length - 1]!);
  }

  private isSmall(name: ColumnName): boolean {
    return this.count(name) * COLUMNS[name].BYTES_PER_ELEMENT <= SMALL_COLUMN_BYTES;
  }

  private read<Name extends ColumnName>(name: Name, from: number, to: number): Column<Name> {
    const Type = COLUMNS[name];
    const [position, length] = [
      this.bodyAt + this.header.columns[name][0] + from * Type.BYTES_PER_ELEMENT,
      (to - from) * Type.BYTES_PER_ELEMENT,
    ];
    if (!(length >= 0 && position + length <= this.bytes)) throw new Error('the index is damaged');
    return new Type(readAt(this.descriptor, position, length).buffer) as Column<Name>;
  }
}
