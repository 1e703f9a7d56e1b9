import { join } from 'node:path';
import { expect, test } from 'vitest';
import { succeed } from '../support/installed.js';
import { dist, scratch } from '../support/scratch.js';
import { hookBundle } from './runs.js';
import { FILES, sessionIn } from './session.js';

test.runIf(process.platform === 'linux')(
  'no hook, nor any process that it starts, opens a socket or calls a model',
  () => {
    const repo = scratch(FILES);
    succeed(repo, ['install']);
    const trace = join(repo.base, 'trace');
    let [said, calls] = ['', ''];
    for (const [at, [event, fields]] of sessionIn(repo).entries()) {
      // strace waits for the background refresh too, so only the first hook starts one.
      const options = {
        input: JSON.stringify({ ...fields, hook_event_name: event }),
        env: { SKIMLINE_INDEX: at === 0 ? '1' : '0' },
      };
      const watch = ['-f', '--seccomp-bpf', '-o', trace, '-e', 'trace=socket,connect,execve', '-s', '500'];
      const { error, status, stdout } = repo.run(
        'strace',
        [...watch, process.execPath, join(dist, hookBundle(event))],
        options,
      );
      expect([error, status]).toEqual([undefined, 0]);
      said += stdout;
      calls += repo.read(trace);
    }
    for (const part of ['shop/refunds.py:1-2', 'def round_refund', 'the quokka total is 90'])
      expect(said).toContain(part);
    expect(calls).toContain('background-refresh.cjs');
    expect(calls.match(/\b(?:socket|connect)\(.*/g)).toBeNull();
    const programs = Array.from(calls.matchAll(/execve\("(?:[^"]*\/)?([^"/]+)"/g), ([, name]) => name);
    expect(new Set(programs)).toEqual(new Set(['node', 'git']));
  },
);
