import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { version } from '../package.json';
import { precompile } from '../lib/repo/bundles.ts';
import { ifPresent } from '../lib/repo/failure.ts';
import { dataDir, type Environment } from '../lib/repo/home.ts';
import { runtimeDir } from '../lib/repo/runtime.ts';
import { currentRuntime } from './locations.ts';

/** A hook or a refresh that began on a replaced runtime still loads its parts from there. */
const KEEP_REPLACED_MS = 60 * 60 * 1000;

const runtimesDir = (env: Environment): string => join(dataDir(env), 'runtimes');

/** The version and a digest of the files: two builds of one version differ, and so does a damaged copy. */
export function buildOf(folder: string): string | undefined {
  return ifPresent(() => {
    const hash = createHash('sha256');
    for (const file of fs.readdirSync(folder).sort()) {
      if (!file.startsWith('.')) hash.update(file).update(fs.readFileSync(join(folder, file)));
    }
    return `${version}-${hash.digest('hex').slice(0, 12)}`;
  });
}

export function isRuntimeCurrent(env: Environment): boolean {
  return buildOf(currentRuntime(env)) === buildOf(runtimeDir);
}

/** Not `cpSync`, which fails on paths outside ASCII in some releases of Node 22 on Windows. */
export function copyRuntime(folder: string): void {
  fs.mkdirSync(folder, { recursive: true });
  for (const file of fs.readdirSync(runtimeDir)) fs.copyFileSync(join(runtimeDir, file), join(folder, file));
}

function pointAt(folder: string, link: string): void {
  const fresh = `${link}-${randomUUID()}`;
  const onWindows = process.platform === 'win32';
  fs.symlinkSync(onWindows ? folder : relative(dirname(link), folder), fresh, 'junction');
  // A rename replaces a link in one step, but no junction, nor the folder that a backup tool made of a link.
  if (onWindows || ifPresent(() => fs.lstatSync(link))?.isDirectory()) {
    fs.rmSync(link, { recursive: true, force: true });
  }
  fs.renameSync(fresh, link);
}

/** Copies the running build into the user's data folder, and then moves every hook over to it at once. */
export function installRuntime(env: Environment, now: number): void {
  if (isRuntimeCurrent(env)) return precompile(currentRuntime(env));
  const folder = join(runtimesDir(env), `${version}-${randomUUID().slice(0, 8)}`);
  const replaced = ifPresent(() => fs.realpathSync(currentRuntime(env)));
  copyRuntime(folder);
  precompile(folder);
  if (replaced) fs.utimesSync(replaced, now / 1000, now / 1000);
  pointAt(folder, currentRuntime(env));

  for (const name of fs.readdirSync(runtimesDir(env))) {
    const path = join(runtimesDir(env), name);
    const isOld = name !== basename(folder) && now - fs.statSync(path).mtimeMs > KEEP_REPLACED_MS;
    if (isOld) fs.rmSync(path, { recursive: true, force: true });
  }
}
