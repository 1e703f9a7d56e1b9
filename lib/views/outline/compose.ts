import { asData } from '../../host/block.ts';
import type { LineRange } from '../../host/intervention.ts';
import { listingsOf, numbered } from '../listing.ts';
import type { Part, SourceFile } from './parts.ts';

export interface Outline {
  rows: string[];
  shown: LineRange[];
  /** The share of the agent's need that the shown lines meet. */
  covered: number;
}

export interface Room {
  chars: number;
  /** What each row costs beside its text: a line break, and the client's number. */
  rowChars: number;
  /** True when the client would not send the whole file anyway, so that a listing of bare names is still a gain. */
  isCut: boolean;
}

const SOURCE_HEADING = 'Source of the likeliest parts:';
const GAP = '…';

function joined(ranges: LineRange[]): LineRange[] {
  const runs: LineRange[] = [];
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    const last = runs.at(-1);
    if (last?.[1] === start - 1) last[1] = end;
    else runs.push([start, end]);
  }
  return runs;
}

/** The listing, then as many of the most needed parts as there is room for. Undefined when no listing fits. */
export function composeOutline(file: SourceFile, parts: readonly Part[], room: Room): Outline | undefined {
  const sizeOf = (rows: readonly string[]): number =>
    rows.reduce((sum, row) => sum + row.length + room.rowChars, 0);
  const sourceOf = ([start, end]: LineRange): string[] => numbered(file.lines.slice(start - 1, end), start);

  let listing: string[] | undefined;
  // In a file that is cut, half of the room is kept for source.
  const listingRoom = room.isCut ? Math.max(room.chars / 2, Math.min(room.chars, 4000)) : room.chars;
  for (const make of listingsOf(file.symbols, listingRoom).slice(0, room.isCut ? undefined : 2)) {
    const rows = asData(make().join('\n')).split('\n');
    if (sizeOf(rows) > listingRoom) continue;
    listing = rows;
    break;
  }
  if (!listing) return undefined;

  let left = room.chars - sizeOf([...listing, SOURCE_HEADING, GAP]);
  const chosen: Part[] = [];
  const worth = ({ need, lines: [start, end] }: Part): number => need / (end - start + 1);
  for (const part of parts.toSorted((a, b) => worth(b) - worth(a))) {
    const [start, end] = part.lines;
    const lines = file.lines.slice(start - 1, end);
    const size = sizeOf([...lines, GAP]) + lines.length * `${end}|`.length;
    // What is shown must be the file's own text, so a part with a secret is left out instead of altered.
    if (size > left || asData(lines.join('\n')) !== lines.join('\n')) continue;
    left -= size;
    chosen.push(part);
  }

  const shown = joined(chosen.map(({ lines }) => lines));
  const source = shown.flatMap((range) => [...(range[0] > 1 ? [GAP] : []), ...sourceOf(range)]);
  if (source.length > 0 && shown.at(-1)![1] < file.lines.length) source.push(GAP);
  return {
    rows: source.length > 0 ? [...listing, SOURCE_HEADING, ...source] : listing,
    shown,
    covered: chosen.reduce((sum, { need }) => sum + need, 0),
  };
}
