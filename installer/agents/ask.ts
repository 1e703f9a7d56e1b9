import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { DEADLINE_MS } from '../../lib/host/runner.ts';
import { parseJsonLine } from '../../lib/repo/state.ts';
import type { Draft } from './request.ts';

/**
 * Puts a request to a process of its own, so that no fault or delay of ours is the agent's. It never rejects. The
 * link is followed anew each time: an agent can run for longer than a replaced runtime is kept.
 */
export function askerOf(runtime: string): (request: Draft) => Promise<string | undefined> {
  return (request) =>
    new Promise((resolve) => {
      const env = { ...process.env, NODE_EXTRA_CA_CERTS: '', NODE_OPTIONS: '' };
      const options = { env, timeout: DEADLINE_MS, windowsHide: true };
      const child = execFile('node', [join(runtime, 'agent-hook.cjs')], options, (_error, stdout) =>
        resolve((parseJsonLine(stdout) as { text?: string } | undefined)?.text),
      );
      child.stdin?.on('error', () => {}).end(JSON.stringify(request));
    });
}
