import { readFileSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { ifPresent } from '../repo/failure.ts';
import { PRIVATE_FILE } from '../repo/state.ts';

/** The holder touches the lock every few seconds, except while it links a very large index. */
const STALE_MS = 120_000;
/** A holder names itself at once, so a nameless lock is one whose holder was killed in between. */
const NAMELESS_STALE_MS = 3000;
const RETRY_MS = 100;

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/**
 * Takes the one lock on a repository's indexes, and returns its release; undefined when patience runs out. The
 * lock of a killed process is taken over at once.
 */
export async function lockIndexes(
  folder: string,
  patienceMs: number,
): Promise<(() => Promise<void>) | undefined> {
  const [lockfilePath, holderPath] = [join(folder, 'lock'), join(folder, 'holder')];
  for (let waited = 0; waited <= patienceMs; waited += RETRY_MS) {
    // Without its line end the name was torn, and may be that of another process.
    const holder = Number(
      /^\d+(?=\n)/.exec(ifPresent(() => readFileSync(holderPath, 'utf8')) ?? '')?.[0] ?? 0,
    );
    // Of several that find the holder dead, only the one that removes its name removes the lock.
    if (holder && !isRunning(holder) && ifPresent(() => (unlinkSync(holderPath), true))) {
      rmSync(lockfilePath, { recursive: true, force: true });
    }
    try {
      const release = await lock(folder, {
        lockfilePath,
        stale: holder ? STALE_MS : NAMELESS_STALE_MS,
        update: 1000,
      });
      writeFileSync(holderPath, `${process.pid}\n`, { mode: PRIVATE_FILE });
      return () => (rmSync(holderPath, { force: true }), release());
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    }
    await sleep(RETRY_MS);
  }
  return undefined;
}
