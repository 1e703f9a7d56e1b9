import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { ifPresent } from '../repo/failure.ts';
import { parseJsonLine } from '../repo/state.ts';
import { decodeText } from '../repo/text.ts';

const CHUNK_BYTES = 256 * 1024;
/** A line with pasted images runs to a few tens of megabytes. A longer one is skipped. */
const MAX_LINE_BYTES = 128 * 1024 * 1024;
const NEWLINE = 10;

/** A place in a file that is still being written. Reading moves it past each complete line. */
export interface Cursor {
  offset: number;
}

function* utf16Records(fd: number, cursor: Cursor): Generator<unknown> {
  const bytes = readFileSync(fd);
  cursor.offset = bytes.length;
  for (const line of decodeText(bytes).split('\n')) yield parseJsonLine(line);
}

function recordOf(pieces: Buffer[]): unknown {
  return parseJsonLine((pieces.length === 1 ? pieces[0]! : Buffer.concat(pieces)).toString().trim());
}

/**
 * The JSON value of each line from the cursor on, or undefined for a damaged one. It stops at the first line end
 * past `end`. A half-written last line is left for the next reading.
 */
export function* readRecords(path: string, cursor: Cursor, end = Infinity): Generator<unknown> {
  const fd = ifPresent(() => openSync(path, 'r'));
  if (fd === undefined) return;
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let pieces: Buffer[] = [];
    let position = cursor.offset;
    for (let size; (size = readSync(fd, buffer, 0, CHUNK_BYTES, position)) > 0; position += size) {
      const chunk = buffer.subarray(0, size);
      if (position === 0 && chunk[0]! >= 0xfe) return yield* utf16Records(fd, cursor);
      let start = 0;
      for (let stop; (stop = chunk.indexOf(NEWLINE, start)) >= 0; start = stop + 1) {
        const record = recordOf([...pieces, chunk.subarray(start, stop)]);
        pieces = [];
        cursor.offset = position + stop + 1;
        yield record;
        if (cursor.offset >= end) return;
      }
      if (position - cursor.offset > MAX_LINE_BYTES) pieces = [];
      else pieces.push(Buffer.from(chunk.subarray(start)));
    }
    const last = recordOf(pieces);
    if (last === undefined) return;
    cursor.offset = position;
    yield last;
  } finally {
    closeSync(fd);
  }
}
