import type { CodeSymbol, Structure, SymbolKind } from '../syntax/structure.ts';
import { LineKind } from './line-kinds.ts';

/**
 * All that is known of one file, as one run of bytes:
 *
 *     header   u32 × 6    counts of keys, places, symbols, lines, comment lines and branches
 *     keys     u32        ascending
 *     symbols  u32 × 3    start, end, and kind with parent
 *     ends     u16        where each key's places end; u32 where there are too many places for that
 *     places   u16        line numbers for the text field; symbol numbers for names and definitions
 *     kinds    u8         a LineKind for each line
 *     structure           JSON, parsed only for the files that are shown
 */
const HEADER_WORDS = 6;
const SYMBOL_WORDS = 3;

/** Places are 16 bits wide; later lines and symbols share the last. */
export const LAST_PLACE = 0xffff;

const endsTypeFor = (placeCount: number) => (placeCount > 0xffff ? Uint32Array : Uint16Array);

const KINDS: readonly SymbolKind[] = [
  'variable',
  'function',
  'method',
  'class',
  'interface',
  'type',
  'enum',
  'module',
  'macro',
  'heading',
];

/** What the fixed-width part does not say of a symbol. */
type SymbolRest = Omit<
  CodeSymbol,
  'name' | 'signature' | 'doc' | 'calls' | 'start' | 'end' | 'kind' | 'parent'
>;
type StoredSymbol = [name: string, signature: string, doc: string, calls: string, rest?: SymbolRest];
type StoredStructure = Omit<Structure, 'symbols'> & { symbols: StoredSymbol[] };

function storedStructure(structure: Structure): StoredStructure {
  const symbols = structure.symbols.map((symbol): StoredSymbol => {
    // eslint-disable-next-line @typescript-eslint/no-unused-vars
    const { name, signature, doc = '', calls = [], start, end, kind, parent, ...rest } = symbol;
    const hasRest = Object.values(rest).some((value) => value !== undefined);
    return hasRest ? [name, signature, doc, calls.join(' '), rest] : [name, signature, doc, calls.join(' ')];
  });
  return { ...structure, symbols };
}

export type Places = Pick<FileRecord, 'keys' | 'ends' | 'places'>;

export function encodeRecord(
  { keys, ends, places }: Places,
  lineKinds: Uint8Array,
  structure?: Structure,
): Uint8Array {
  const symbols = structure?.symbols ?? [];
  const json = Buffer.from(structure ? JSON.stringify(storedStructure(structure)) : '');
  const linesByKind = [0, 0, 0, 0];
  for (let line = 1; line < lineKinds.length; line++) linesByKind[lineKinds[line]!]!++;

  const wordCount = HEADER_WORDS + keys.length + SYMBOL_WORDS * symbols.length;
  const Ends = endsTypeFor(places.length);
  const placesAt = 4 * wordCount + Ends.BYTES_PER_ELEMENT * keys.length;
  const bytes = new Uint8Array(placesAt + places.byteLength + lineKinds.length + json.length);
  const words = new Uint32Array(bytes.buffer, 0, wordCount);
  words.set([
    keys.length,
    places.length,
    symbols.length,
    lineKinds.length - 1,
    linesByKind[LineKind.comment]!,
    linesByKind[LineKind.branch]!,
  ]);
  words.set(keys, HEADER_WORDS);
  new Ends(bytes.buffer, 4 * wordCount, keys.length).set(ends);
  new Uint16Array(bytes.buffer, placesAt, places.length).set(places);

  let word = HEADER_WORDS + keys.length;
  for (const symbol of symbols) {
    words[word++] = symbol.start;
    words[word++] = symbol.end;
    words[word++] = (((symbol.parent ?? -1) + 1) << 4) | Math.max(0, KINDS.indexOf(symbol.kind));
  }
  bytes.set(lineKinds, placesAt + places.byteLength);
  bytes.set(json, bytes.length - json.length);
  return bytes;
}

/** The first position in an ascending array whose value is not below `value`. */
export function lowerBound(sorted: ArrayLike<number>, value: number, from = 0): number {
  let low = from;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class FileRecord {
  readonly keys: Uint32Array;
  readonly ends: Uint16Array | Uint32Array;
  readonly places: Uint16Array;
  readonly symbolCount: number;
  readonly lineCount: number;
  readonly commentCount: number;
  readonly branchCount: number;
  /** By line number. */
  readonly lineKinds: Uint8Array;
  private readonly symbols: Uint32Array;
  private parsed: StoredStructure | undefined;

  /** The bytes must start at a multiple of 4 in their buffer. */
  constructor(private readonly bytes: Uint8Array) {
    const { buffer, byteOffset } = bytes;
    const header = new Uint32Array(buffer, byteOffset, HEADER_WORDS);
    const keyCount = header[0]!;
    this.symbolCount = header[2]!;
    this.lineCount = header[3]!;
    this.commentCount = header[4]!;
    this.branchCount = header[5]!;
    const keysAt = byteOffset + 4 * HEADER_WORDS;
    const symbolsAt = keysAt + 4 * keyCount;
    this.keys = new Uint32Array(buffer, keysAt, keyCount);
    this.symbols = new Uint32Array(buffer, symbolsAt, SYMBOL_WORDS * this.symbolCount);
    const Ends = endsTypeFor(header[1]!);
    this.ends = new Ends(buffer as ArrayBuffer, symbolsAt + this.symbols.byteLength, keyCount);
    this.places = new Uint16Array(buffer, this.ends.byteOffset + this.ends.byteLength, header[1]);
    this.lineKinds = new Uint8Array(
      buffer,
      this.places.byteOffset + this.places.byteLength,
      this.lineCount + 1,
    );
  }

  /** Where a key occurs, ascending. */
  placesOf(key: number): Uint16Array | undefined {
    const at = lowerBound(this.keys, key);
    return this.keys[at] === key ? this.placesAt(at) : undefined;
  }

  placesAt(position: number): Uint16Array {
    return this.places.subarray(position > 0 ? this.ends[position - 1] : 0, this.ends[position]);
  }

  startOf(symbol: number): number {
    return this.symbols[SYMBOL_WORDS * symbol]!;
  }

  endOf(symbol: number): number {
    return this.symbols[SYMBOL_WORDS * symbol + 1]!;
  }

  kindOf(symbol: number): SymbolKind {
    return KINDS[this.symbols[SYMBOL_WORDS * symbol + 2]! & 15]!;
  }

  /** -1 for a symbol at the top level. */
  parentOf(symbol: number): number {
    return (this.symbols[SYMBOL_WORDS * symbol + 2]! >>> 4) - 1;
  }

  /** Undefined for a file that has no grammar, or is not parsed yet. */
  structure(): Structure | undefined {
    const stored = this.stored();
    return stored && { ...stored, symbols: stored.symbols.map((symbol, at) => this.restore(symbol, at)) };
  }

  /** Undefined for -1. */
  symbol(at: number): CodeSymbol | undefined {
    return at < 0 ? undefined : this.restore(this.stored()!.symbols[at]!, at);
  }

  private stored(): StoredStructure | undefined {
    const { buffer, byteOffset, length } = this.bytes;
    const start = this.lineKinds.byteOffset + this.lineKinds.length;
    if (start === byteOffset + length) return undefined;
    return (this.parsed ??= JSON.parse(
      Buffer.from(buffer, start, byteOffset + length - start).toString(),
    ) as StoredStructure);
  }

  private restore([name, signature, doc, calls, rest]: StoredSymbol, at: number): CodeSymbol {
    const symbol: CodeSymbol = {
      name,
      kind: this.kindOf(at),
      start: this.startOf(at),
      end: this.endOf(at),
      signature,
    };
    if (doc) symbol.doc = doc;
    if (calls) symbol.calls = calls.split(' ');
    if (this.parentOf(at) >= 0) symbol.parent = this.parentOf(at);
    return rest ? Object.assign(symbol, rest) : symbol;
  }
}
