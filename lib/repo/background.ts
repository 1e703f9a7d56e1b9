import { join } from 'node:path';
import type { Environment } from './home.ts';
import { runtimeDir } from './runtime.ts';

/**
 * Starts a bundle in a process that outlives this one. `input` must fit one write to a pipe. A failure to start goes
 * unreported, so the work must be of a kind that a later event finds still undone.
 */
export function startInBackground(bundle: string, args: string[], env: Environment, input?: string): void {
  const { spawn } = process.getBuiltinModule('node:child_process');
  const child = spawn(process.execPath, [join(runtimeDir, bundle), ...args], {
    // Windows cannot delete or move a folder that is some process's working directory.
    cwd: runtimeDir,
    env,
    stdio: [input === undefined ? 'ignore' : 'pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  child.on('error', () => {}).unref();
  child.stdin?.on('error', () => {}).end(input);
}
