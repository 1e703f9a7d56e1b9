import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { dist } from '../support/scratch.js';

export const SEED = Number(process.env.FAULT_SEED ?? 1);
/** A run at its full count takes minutes. */
export const LONG = { timeout: 3600_000 };

/** How many rounds to run: the variable's value, or a few. */
export const countOf = (variable, brief) => Number(process.env[variable] ?? brief);

export const hookBundle = (event) => `hook${event.replace(/[A-Z]/g, '-$&').toLowerCase()}.cjs`;

/** Runs a bundle without blocking the test. `node` holds options for Node; `timeout` ends it with SIGKILL. */
export async function start(repo, [bundle, ...args], { input = '', env, node = [], ...options } = {}) {
  const child = spawn(process.execPath, [...node, join(dist, bundle), ...args], {
    cwd: repo.root,
    env: { ...repo.env, ...env },
    killSignal: 'SIGKILL',
    ...options,
  });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { status, signal, stdout, stderr };
}

export function startHook(repo, event, fields, options) {
  const payload = { session_id: 'session-1', cwd: repo.root, hook_event_name: event, ...fields };
  return start(repo, [hookBundle(event)], { input: JSON.stringify(payload), ...options });
}
