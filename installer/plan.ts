import { realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { ifPresent } from '../lib/repo/failure.ts';
import { readText } from '../lib/repo/text.ts';
import { planFile, type Change } from './change.ts';
import type { Choices } from './choices.ts';
import { AGENT_NAMES, clients } from './clients.ts';
import { isOwnFile, ownFile, type Edit } from './edit.ts';
import { committedByTeam, excludeEdit, refuseClonedLinks } from './git-status.ts';
import { instructionEdits } from './instructions.ts';
import { readReceipt, type FileRecord, type Receipt } from './receipt.ts';
import type { Target } from './target.ts';

/** All that an install or an uninstall will write. Making it changes nothing, so bad input leaves no half. */
export interface Plan {
  target: Target;
  changes: Change[];
  receipt: Receipt;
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

function withChanges(root: string, records: Receipt['files'], changes: Change[]): Receipt['files'] {
  const changed = changes.map(({ path, record }) => [relative(root, path), record]);
  const all = Object.entries<FileRecord | undefined>({ ...records, ...Object.fromEntries(changed) });
  return Object.fromEntries(all.filter((entry): entry is [string, FileRecord] => entry[1] !== undefined));
}

/** `isWhole` says that the edits cover all that is installed, and not just some of the agents. */
function planEdits(target: Target, choices: Choices, given: Edit[], isWhole: boolean): Plan {
  const { root } = target;
  const records = readReceipt(target)?.files ?? {};
  const isRecorded = (path: string): boolean => relative(root, path) in records;
  const plan = (path: string, edits: Edit[]): Change[] => {
    // Another agent's broken settings are no reason to stop.
    const isOurs =
      isRecorded(path) || edits.some(({ wanted }) => wanted) || /skimline/i.test(readText(path) ?? '');
    return isOurs ? [planFile(root, path, edits, records)] : [];
  };

  const edits = [
    ...given.filter(({ wanted }) => wanted !== undefined),
    ...(isWhole ? leftovers(root, records, given) : []),
  ];
  const teams = committedByTeam(
    target,
    edits.map(({ path }) => path).filter((path) => !isRecorded(path)),
  );
  const own = edits.filter(({ path }) => !teams.includes(path));
  const changes = [...byFile(own)].flatMap(([path, some]) => plan(path, some));
  refuseClonedLinks(
    target,
    changes.map(({ path }) => path),
  );

  const files = withChanges(root, isWhole ? {} : records, changes);
  const exclude = excludeEdit(target, files);
  if (exclude) changes.push(...plan(exclude.path, [exclude]));
  return { target, changes, receipt: { version: 1, choices, files: withChanges(root, files, changes) } };
}

function clientEdits(target: Target, choices: Choices, names: string[]): Edit[] {
  return clients
    .filter(({ name, scopes }) => names.includes(name) && scopes.includes(target.scope))
    .flatMap((client) => client.edits(target, choices));
}

const unwanted = (edits: Edit[]): Edit[] => edits.map((edit) => ({ ...edit, wanted: false }));

/** An extra that is false is taken out. One that is not mentioned stays as it is: a colleague may have chosen it. */
export function planInstall(target: Target, choices: Choices): Plan {
  const edits = [...clientEdits(target, choices, choices.agents), ...instructionEdits(target, choices)];
  const kept = Object.entries(choices).filter(([, choice]) => choice);
  return planEdits(target, Object.fromEntries(kept) as Choices, edits, true);
}

/** From the named agents, or else from all. */
export function planUninstall(target: Target, names = AGENT_NAMES): Plan {
  const earlier = readReceipt(target)?.choices;
  const agents = earlier?.agents.filter((name) => !names.includes(name)) ?? [];
  // The other extras are Claude Code's, and go with it.
  const choices = agents.includes('claude')
    ? { ...earlier, agents }
    : { agents, instructions: earlier?.instructions };
  const isWhole = names === AGENT_NAMES;
  const instructions = instructionEdits(target, choices);
  const edits = [
    ...unwanted(clientEdits(target, choices, names)),
    ...(isWhole ? unwanted(instructions) : instructions),
  ];
  return planEdits(target, choices, edits, isWhole);
}

export function pending({ changes }: Plan): Change[] {
  return changes.filter(({ before, after }) => before !== after);
}
