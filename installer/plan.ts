import { existsSync, realpathSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { ifPresent } from '../lib/repo/failure.ts';
import { readText } from '../lib/repo/text.ts';
import { relativeInside } from '../lib/repo/tree.ts';
import type { Choices } from './choices.ts';
import { clients } from './clients.ts';
import { isOwnFile, ownFile, type Edit, type Text } from './edit.ts';
import { readEditable } from './encoding.ts';
import { committedByTeam, excludeEdit, refuseClonedLinks } from './git-status.ts';
import { instructionEdits } from './instructions.ts';
import { readReceipt, type FileRecord, type Receipt } from './receipt.ts';
import type { Target } from './target.ts';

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

/** All that an install or an uninstall will write. Making it changes nothing, so bad input leaves no half. */
export interface Plan {
  target: Target;
  changes: Change[];
  receipt: Receipt;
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

function planFile(root: string, path: string, edits: Edit[], records: Receipt['files']): Change {
  const earlier = records[relative(root, path)];
  const { text: before, encode } = readEditable(path);
  const known = earlier ? earlier.original : before;
  const without = (some: Edit[]): Text =>
    some.reduce((text, edit) => text && edit.remove(text, known), before);
  const original = before === earlier?.written ? earlier?.original : without(edits);

  const wanted = edits.filter((edit) => edit.wanted);
  const dropped = without(edits.filter((edit) => !edit.wanted));
  const after = wanted.length > 0 ? wanted.reduce((text, edit) => edit.add(text), dropped) : original;

  const folder = earlier?.folder ?? (before === undefined ? usersFolder(root, path, records) : '');
  const record = after === undefined || after === original ? undefined : { original, written: after, folder };
  return { path, before, after, encode, folder: resolve(root, folder), record };
}

/** CLAUDE.md is often a link to AGENTS.md, and a file gets one change however it is named. */
function byFile(edits: Edit[]): Map<string, Edit[]> {
  const names = new Map<string, string>();
  const files = new Map<string, Edit[]>();
  for (const edit of edits) {
    const real = ifPresent(() => realpathSync.native(edit.path)) ?? edit.path;
    const path = names.get(real) ?? edit.path;
    names.set(real, path);
    files.set(path, [...(files.get(path) ?? []), edit]);
  }
  return files;
}

/**
 * Files that an earlier release wrote and this one does not. A receipt in a folder without git can arrive with a
 * download, so only files that carry our mark are taken on its word.
 */
function leftovers(root: string, records: Receipt['files'], edits: Edit[]): Edit[] {
  return Object.keys(records)
    .map((name) => resolve(root, name))
    .filter((path) => !edits.some((edit) => edit.path === path) && isOwnFile(readText(path)))
    .map((path) => ownFile(path, '', false));
}

/**
 * The plan that leaves exactly `choices` installed; with no agents it is an uninstall. `only` keeps it to the files
 * of those agents.
 */
export function makePlan(target: Target, choices: Choices, only?: string[]): Plan {
  const { root } = target;
  const records = readReceipt(target)?.files ?? {};
  const plan = (path: string, edits: Edit[]): Change[] => {
    const earlier = records[relative(root, path)];
    // Another agent's broken settings are no reason to stop.
    const isOurs = earlier || edits.some(({ wanted }) => wanted) || /skimline/i.test(readText(path) ?? '');
    return isOurs ? [planFile(root, path, edits, records)] : [];
  };

  const edits = clients
    .filter(({ name, scopes }) => scopes.includes(target.scope) && (only?.includes(name) ?? true))
    .flatMap((client) => {
      const isChosen = choices.agents.includes(client.name);
      return client.edits(target, choices).map((edit) => ({ ...edit, wanted: isChosen && edit.wanted }));
    });
  edits.push(...instructionEdits(target, choices));
  if (!only) edits.push(...leftovers(root, records, edits));
  const teams = committedByTeam(
    target,
    edits.map(({ path }) => path).filter((path) => !records[relative(root, path)]),
  );
  const changes = [...byFile(edits.filter(({ path }) => !teams.includes(path)))].flatMap(([path, some]) =>
    plan(path, some),
  );
  refuseClonedLinks(
    target,
    changes.map(({ path }) => path),
  );

  const files = withChanges(root, only ? records : {}, changes);
  const exclude = excludeEdit(target, files);
  if (exclude) changes.push(...plan(exclude.path, [exclude]));
  return { target, changes, receipt: { version: 1, choices, files: withChanges(root, files, changes) } };
}

function withChanges(root: string, records: Receipt['files'], changes: Change[]): Receipt['files'] {
  const changed = changes.map(({ path, record }) => [relative(root, path), record]);
  const all = Object.entries<FileRecord | undefined>({ ...records, ...Object.fromEntries(changed) });
  return Object.fromEntries(all.filter((entry): entry is [string, FileRecord] => entry[1] !== undefined));
}

export function pending({ changes }: Plan): Change[] {
  return changes.filter(({ before, after }) => before !== after);
}
