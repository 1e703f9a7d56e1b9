import { readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { ifPresent } from '../lib/repo/failure.ts';
import { relativeInside } from '../lib/repo/tree.ts';
import { pending, type Plan } from './plan.ts';
import { readReceipt, writeReceipt } from './receipt.ts';
import { removeDrafts, replaceFile } from './replace-file.ts';

function removeEmptyFolders(folder: string, below: string): void {
  if (!relativeInside(below, folder) || ifPresent(() => readdirSync(folder))?.length) return;
  ifPresent(() => rmdirSync(folder));
  removeEmptyFolders(dirname(folder), below);
}

export function applyPlan(plan: Plan): void {
  const { target, receipt } = plan;
  // The backups go first, and those no longer needed last, so that a run that is cut short loses none.
  writeReceipt(target, { ...receipt, files: { ...readReceipt(target)?.files, ...receipt.files } });
  for (const { path, after, encode } of pending(plan)) {
    if (after === undefined) rmSync(path, { force: true });
    else replaceFile(path, encode(after));
  }
  // Not only the pending ones: a run that was cut short may have changed a file, and not yet tidied up.
  for (const { path, after, folder } of plan.changes) {
    removeDrafts(path);
    if (after === undefined) removeEmptyFolders(dirname(path), folder);
  }
  writeReceipt(target, receipt);
}
