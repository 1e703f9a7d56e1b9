import { expect, test } from 'vitest';
import { hookGroups, isOurHandler, launchOf } from '../../installer/hook-entries.ts';
import { DEADLINE_MS } from '../../lib/host/runner.ts';
import { scratch } from '../support/scratch.js';

test('a tool gets one entry when any intervention wants all its calls, and else one for each condition', () => {
  const wants = (...tools) => [{ tools }];
  const groups = hookGroups(() => ({ command: 'run' }), {
    PostToolUse: [
      wants({ name: 'Bash', if: 'Bash(cat *)' }, { name: 'Read', if: 'Read(*.log)' }),
      wants({ name: 'Bash' }, { name: 'Read', if: 'Read(*.log)' }, { name: 'Read', if: 'Read(*.py)' }),
    ],
    PreToolUse: [[]],
    Stop: [[], []],
  });
  expect(Object.keys(groups)).toEqual(['PostToolUse']);
  expect(groups.PostToolUse.map(({ matcher, hooks }) => [matcher, hooks.map((hook) => hook.if)])).toEqual([
    ['Bash', [undefined]],
    ['Read', ['Read(*.log)', 'Read(*.py)']],
  ]);
  expect(groups.PostToolUse[0].hooks[0].timeout * 1000).toBeGreaterThan(DEADLINE_MS);
});

test('on Windows a hook starts with no shell to flash a console, and is silent without its runtime', () => {
  const repo = scratch();
  const launch = launchOf('hook-stop.cjs', [], repo.env, 'win32');
  expect(launch.command).toBe('node');
  expect(isOurHandler(launch)).toBe(true);
  expect(repo.run('node', launch.args)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  repo.write({ [launch.args.at(-1)]: 'console.log("ran")' });
  expect(repo.run('node', launch.args).stdout).toBe('ran\n');
});

test("another tool's hook is not taken for ours, even when it mentions Skimline", () => {
  expect(isOurHandler({ command: 'skimline index' })).toBe(false);
  expect(isOurHandler({ command: 'node ~/skimline/my-hook.cjs' })).toBe(false);
  expect(isOurHandler(null)).toBe(false);
});
