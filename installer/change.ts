import { existsSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { relativeInside } from '../lib/repo/tree.ts';
import type { Edit, Text } from './edit.ts';
import { readEditable } from './encoding.ts';
import type { FileRecord, Receipt } from './receipt.ts';

export interface Change {
  path: string;
  before: Text;
  after: Text;
  encode(text: string): Buffer;
  /** When the file goes, the empty folders below this one go with it. */
  folder: string;
  /** Absent once the file holds nothing of ours. */
  record?: FileRecord;
}

/** The deepest folder on the way to a file that exists, and that no install made. */
function usersFolder(root: string, path: string, records: Receipt['files']): string {
  const parent = dirname(path);
  const isMade = Object.entries(records).some(
    ([file, { original, folder }]) =>
      original === undefined &&
      relativeInside(parent, resolve(root, file)) &&
      relativeInside(resolve(root, folder), parent),
  );
  return existsSync(parent) && !isMade ? relative(root, parent) : usersFolder(root, parent, records);
}

/** What the edits make of one file, and how to undo that later. */
export function planFile(root: string, path: string, edits: Edit[], records: Receipt['files']): Change {
  const earlier = records[relative(root, path)];
  const { text: before, encode } = readEditable(path);
  const known = earlier ? earlier.original : before;
  const without = (some: Edit[], from = before): Text =>
    some.reduce((text, edit) => text && edit.remove(text, known), from);
  const original =
    earlier && before === earlier.written
      ? earlier.original && without(edits, earlier.original)
      : without(edits);

  const wanted = edits.filter((edit) => edit.wanted);
  const dropped = without(edits.filter((edit) => !edit.wanted));
  const after = wanted.length > 0 ? wanted.reduce((text, edit) => edit.add(text), dropped) : original;

  const folder = earlier?.folder ?? (before === undefined ? usersFolder(root, path, records) : '');
  const record = after === undefined || after === original ? undefined : { original, written: after, folder };
  return { path, before, after, encode, folder: resolve(root, folder), record };
}
