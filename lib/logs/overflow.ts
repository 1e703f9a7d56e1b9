import { join } from 'node:path';
import { messageOf } from '../repo/failure.ts';
import { dataDir, type Environment } from '../repo/home.ts';
import { findRepo } from '../repo/root.ts';
import { makeStateDir } from '../repo/state.ts';
import { Copy, copyPath, STATE_FOLDER } from './copies.ts';

interface Surroundings {
  cwd: string;
  env: Environment;
  now: number;
  warn(text: string): void;
}

/** Saves the output once it outgrows the budget. A disk that fails must not take the command's result with it. */
export function overflowCopy(maxBytes: number, { cwd, env, now, warn }: Surroundings) {
  const repo = findRepo(cwd, env);
  const path = copyPath(
    join(repo?.stateDir ?? dataDir(env), STATE_FOLDER),
    `${now.toString(36)}${process.pid.toString(36)}`,
  );
  let early: Buffer | undefined = Buffer.alloc(0);
  let copy: Copy | undefined;
  const attempt = (step: () => void): void => {
    try {
      step();
    } catch (error) {
      copy = undefined;
      warn(`skimline: the full text could not be saved: ${messageOf(error)}`);
    }
  };
  function write(bytes: Buffer): void {
    if (!early) return copy?.write(bytes);
    const all = Buffer.concat([early, bytes]);
    early = all.length > maxBytes ? undefined : all;
    if (early) return;
    if (repo) makeStateDir(repo, STATE_FOLDER);
    copy = new Copy(path, now);
    copy.write(all);
  }
  return {
    write: (bytes: Buffer): void => attempt(() => write(bytes)),
    /** The path of the copy, if there is one. */
    close(): string | undefined {
      attempt(() => copy?.close());
      return copy && path;
    },
  };
}
