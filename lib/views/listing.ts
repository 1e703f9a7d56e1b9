import { inline } from '../host/block.ts';
import { clip } from '../repo/text.ts';
import type { CodeSymbol } from '../syntax/structure.ts';

const MAX_INDENT = 12;
const SHORT_SIGNATURE = 90;
const MAX_NAME = 40;
/** About the length of a row that stands for a run of symbols. */
const GROUP_ROW_CHARS = 2 * MAX_NAME + 40;

export function rangeText(start: number, end: number): string {
  return start === end ? String(start) : `${start}-${end}`;
}

export function depthsOf(symbols: readonly Pick<CodeSymbol, 'parent'>[]): number[] {
  const depths: number[] = [];
  for (const { parent } of symbols) depths.push(parent === undefined ? 0 : depths[parent]! + 1);
  return depths;
}

/** One row for each symbol, indented under its parent: `  12-40 def total(self)`. */
export function listingOf(
  symbols: readonly CodeSymbol[],
  labelOf = (symbol: CodeSymbol) => symbol.signature,
): string[] {
  const depths = depthsOf(symbols);
  return symbols.map((symbol, at) => {
    const indent = '  '.repeat(Math.min(depths[at]!, MAX_INDENT));
    return `${indent}${rangeText(symbol.start, symbol.end)} ${inline(labelOf(symbol))}`;
  });
}

function groupedListing(symbols: readonly CodeSymbol[], rows: number): string[] {
  const size = Math.ceil(symbols.length / Math.max(1, rows));
  return Array.from({ length: Math.ceil(symbols.length / size) }, (_, row) => {
    const group = symbols.slice(row * size, (row + 1) * size);
    const [first, last] = [group[0]!, group.at(-1)!];
    const names = [first, last].map(({ name }) => inline(clip(name, MAX_NAME))).join(' to ');
    return `${first.start}-${last.end} ${group.length} symbols, from ${names}`;
  });
}

/** Ever shorter listings. Only the first two have every symbol's signature. */
export function listingsOf(symbols: readonly CodeSymbol[], maxChars: number): (() => string[])[] {
  return [
    () => listingOf(symbols),
    () => listingOf(symbols, ({ signature }) => clip(signature, SHORT_SIGNATURE)),
    () => listingOf(symbols, ({ name }) => clip(name, MAX_NAME)),
    () => groupedListing(symbols, Math.floor(maxChars / GROUP_ROW_CHARS)),
  ];
}

/** Source with the file's own line numbers: `12|  return total`. */
export function numbered(lines: readonly string[], firstLine: number): string[] {
  return lines.map((line, at) => `${firstLine + at}|${line}`);
}
