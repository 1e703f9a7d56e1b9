import { closeSync, lstatSync, mkdirSync, openSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ifPresent } from '../repo/failure.ts';
import { redact } from '../repo/secrets.ts';
import { PRIVATE_FILE } from '../repo/state.ts';

const PREFIX = 'skimline-';
const KEEP = { files: 50, bytes: 512 * 1024 * 1024, ms: 7 * 24 * 3600 * 1000 };
/** A line or a key that is not complete yet is held back up to this size. */
const MAX_HELD_CHARS = 4 * 1024 * 1024;
const OPEN_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY(?![\s\S]*-----END .*\n)/;

export const STATE_FOLDER = 'logs';
const CLIENT_FOLDER = 'tool-results';

/** Not `.log`, so that a whole read of the copy is not distilled again. */
export function copyPath(folder: string, id: string): string {
  return join(folder, `${PREFIX}${id.replace(/[^\w-]/g, '_').slice(-12)}.txt`);
}

/** Beside the client's own saved results, where the model may read without a permission prompt. */
export function copiesFolder(transcriptPath: string | null | undefined, stateDir: string): string {
  return transcriptPath?.endsWith('.jsonl')
    ? join(transcriptPath.slice(0, -'.jsonl'.length), CLIENT_FOLDER)
    : join(stateDir, STATE_FOLDER);
}

function namesIn(folder: string): string[] {
  return ifPresent(() => readdirSync(folder)) ?? [];
}

/** Removes our oldest copies, in all of a project's sessions. The client's own files stay. */
function prune(folder: string, now: number): void {
  const project = dirname(dirname(folder));
  const folders =
    basename(folder) === CLIENT_FOLDER
      ? namesIn(project)
          .filter((name) => !name.endsWith('.jsonl'))
          .map((name) => join(project, name, CLIENT_FOLDER))
      : [folder];
  const copies = folders
    .flatMap((each) =>
      namesIn(each)
        .filter((name) => name.startsWith(PREFIX))
        .map((name) => join(each, name)),
    )
    .flatMap((path) => ifPresent(() => ({ path, stats: lstatSync(path) })) ?? [])
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  copies.forEach(({ path, stats }, at) => {
    bytes += stats.size;
    if (at >= KEEP.files - 1 || bytes > KEEP.bytes || now - stats.mtimeMs > KEEP.ms)
      rmSync(path, { force: true });
  });
}

/** The full text of a log, private and without secrets, line for line. */
export class Copy {
  private readonly file: number;
  private held = '';

  constructor(path: string, now: number) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    prune(dirname(path), now);
    rmSync(path, { force: true });
    this.file = openSync(path, 'wx', PRIVATE_FILE);
  }

  write(bytes: Buffer): void {
    // Latin-1 carries any bytes through unchanged.
    const text = this.held + bytes.toString('latin1');
    const key = text.search(OPEN_KEY);
    const end =
      text.length > MAX_HELD_CHARS ? text.length : text.lastIndexOf('\n', key < 0 ? undefined : key) + 1;
    this.held = text.slice(end);
    writeFileSync(this.file, redact(text.slice(0, end)), 'latin1');
  }

  close(): void {
    writeFileSync(this.file, redact(this.held), 'latin1');
    closeSync(this.file);
  }
}

export function saveCopy(path: string, bytes: Buffer, now: number): void {
  const copy = new Copy(path, now);
  copy.write(bytes);
  copy.close();
}
