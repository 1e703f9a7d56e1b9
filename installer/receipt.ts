import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { dataDir } from '../lib/repo/home.ts';
import { makeStateDir, parseJsonLine, PRIVATE_FILE } from '../lib/repo/state.ts';
import { readText } from '../lib/repo/text.ts';
import { Choices } from './choices.ts';
import { removeDrafts, replaceFile } from './replace-file.ts';
import type { Target } from './target.ts';

const FileRecord = v.object({
  /** The backup: the file without our part. Absent when we made the file. */
  original: v.optional(v.string()),
  /** The file as the install left it. While it still reads so, `original` is its exact undoing. */
  written: v.string(),
  /** The deepest folder on the way to the file that existed before. */
  folder: v.string(),
});

const Receipt = v.object({
  version: v.literal(1),
  choices: Choices,
  /** By path from the target's root, so that the repository can move. */
  files: v.record(v.string(), FileRecord),
});

export type FileRecord = v.InferOutput<typeof FileRecord>;
export type Receipt = v.InferOutput<typeof Receipt>;

const FOLDER = 'installs';

function receiptPath({ repo, scope, env }: Target): string {
  return join(
    repo?.stateDir ?? dataDir(env),
    FOLDER,
    repo ? `${repo.worktree}.${scope}.json` : 'global.json',
  );
}

/** Undefined also for a damaged receipt: our entries carry marks, and can be found without it. */
export function readReceipt(target: Target): Receipt | undefined {
  const result = v.safeParse(Receipt, parseJsonLine(readText(receiptPath(target)) ?? ''));
  return result.success ? result.output : undefined;
}

export function writeReceipt(target: Target, receipt: Receipt): void {
  const path = receiptPath(target);
  removeDrafts(path);
  if (Object.keys(receipt.files).length === 0) return rmSync(path, { force: true });
  if (target.repo) makeStateDir(target.repo, FOLDER);
  // Settings can hold keys, and so can their backup.
  replaceFile(path, JSON.stringify(receipt, null, 2), PRIVATE_FILE);
}
