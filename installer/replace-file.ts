import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ifPresent } from '../lib/repo/failure.ts';

/** The file that a link leads to, and the start of the name under which its next content is written. */
function placeOf(path: string): { real: string; draft: string } {
  const real = ifPresent(() => fs.realpathSync.native(path)) ?? path;
  return { real, draft: join(dirname(real), `.${basename(real)}.skimline-draft-`) };
}

/** A killed run leaves its draft beside the file, where it would show in `git status` and may hold keys. */
export function removeDrafts(path: string): void {
  const { real, draft } = placeOf(path);
  for (const name of ifPresent(() => fs.readdirSync(dirname(real))) ?? []) {
    if (name.startsWith(basename(draft))) fs.rmSync(join(dirname(real), name), { force: true });
  }
}

/**
 * Replaces a file in one step, and keeps its mode and owner. Not `write-file-atomic`, whose drafts have names such as
 * settings.json.20270104 that cannot be told from a user's backup.
 */
export function replaceFile(path: string, content: string | Buffer, mode?: number): void {
  const { real, draft: start } = placeOf(path);
  const draft = start + process.pid;
  const old = ifPresent(() => fs.statSync(real));
  const wanted = mode ?? old?.mode;
  fs.mkdirSync(dirname(real), { recursive: true });
  removeDrafts(real);
  try {
    fs.writeFileSync(draft, content, { flag: 'wx', mode: wanted, flush: true });
    if (wanted !== undefined) fs.chmodSync(draft, wanted);
    if (old && process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
    fs.renameSync(draft, real);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
