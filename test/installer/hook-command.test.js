import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, readdirSync, realpathSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { claim, entryArgument } from '../../lib/host/claim.ts';
import { openRepo } from '../../lib/repo/root.ts';
import {
  ANSWER,
  fireInstalled,
  LOCAL,
  QUESTION,
  runtimeOf,
  SHOP,
  shop,
  succeed,
  withProgram,
} from '../support/installed.js';
import { dist } from '../support/scratch.js';

const ask = (repo, options) => fireInstalled(repo, 'UserPromptSubmit', { prompt: QUESTION }, options);

/** A copy of the package as npx would cache it. `mark` makes it another build. */
function cachedCopy(repo, mark) {
  const folder = join(repo.base, '_npx', mark);
  cpSync(dist, folder, { recursive: true });
  appendFileSync(join(folder, 'cli.cjs'), `\n// ${mark}`);
  return join(folder, 'cli.cjs');
}

test("hooks name neither Node's own path nor a cache, and outlive a purged cache and a moved repository", () => {
  const repo = shop();
  expect(repo.run(process.execPath, [cachedCopy(repo, 'one'), 'install']).status).toBe(0);
  for (const path of [process.execPath, '_npx', repo.root]) expect(repo.read(LOCAL)).not.toContain(path);

  rmSync(join(repo.base, '_npx'), { recursive: true });
  const cwd = join(repo.base, 'moved');
  renameSync(repo.root, cwd);
  expect(ask(repo, { cwd, settings: join(cwd, LOCAL) }).stdout).toContain(ANSWER);
  succeed(repo, ['uninstall'], { cwd });
  expect(readdirSync(cwd).sort()).toEqual(['.git', 'billing', 'users']);
});

test('a space, an accent, a quote or a dollar in the user name does not split the hook command', () => {
  const repo = shop(SHOP, { name: 'café shop' });
  const env = { HOME: join(repo.base, `Zoë O'Neil "$(x)" !`) };
  succeed(repo, ['install'], { env });
  expect(ask(repo, { env, cwd: repo.path('users') })).toMatchObject({
    stderr: '',
    stdout: expect.stringContaining(ANSWER),
  });
  expect(repo.run(join(env.HOME, '.local/bin/skimline'), ['status'], { env }).stdout).toContain('café shop');
});

test('hooks do not pay for extra certificates or preloaded modules', () => {
  const repo = shop();
  succeed(repo, ['install', '--no-index']);
  const env = {
    ...withProgram(repo, 'node', 'echo "[$NODE_EXTRA_CA_CERTS$NODE_OPTIONS]"'),
    NODE_EXTRA_CA_CERTS: '/certificates.pem',
    NODE_OPTIONS: '--require=tracer',
  };
  expect(ask(repo, { env }).stdout).toBe('[]\n');
});

test('a hook whose runtime is gone takes even a large payload, and says nothing', () => {
  const repo = shop();
  succeed(repo, ['install', '--no-index']);
  rmSync(dirname(runtimeOf(repo)), { recursive: true });
  const { status, stdout, stderr, error } = fireInstalled(repo, 'UserPromptSubmit', {
    prompt: 'x'.repeat(1e6),
  });
  expect({ status, stdout, stderr, error }).toEqual({ status: 0, stdout: '', stderr: '', error: undefined });
});

test('hooks keep answering during an upgrade, and replaced runtimes go once nothing can be using them', async () => {
  const repo = shop();
  succeed(repo, ['install']);
  const first = realpathSync(runtimeOf(repo));
  const upgrade = spawn(process.execPath, [cachedCopy(repo, 'two'), 'install', '--no-index'], {
    cwd: repo.root,
    env: repo.env,
  });
  const exited = once(upgrade, 'exit');
  while (upgrade.exitCode === null) {
    expect(ask(repo).stdout).toContain(ANSWER);
    await new Promise(setImmediate);
  }
  expect(await exited).toEqual([0, null]);
  expect(repo.read(join(runtimeOf(repo), 'cli.cjs'))).toMatch(/\/\/ two$/);
  expect(readdirSync(dirname(first))).toHaveLength(2);

  utimesSync(first, 0, 0);
  succeed(repo, ['install', '--no-index']);
  expect(readdirSync(dirname(first)).map((name) => join(dirname(first), name))).not.toContain(first);
});

test('of two entries whose conditions both match a call, only the first to claim it answers', () => {
  const repo = openRepo(shop().root, {});
  const claims = (entry, call) => {
    process.argv.push(entryArgument(entry));
    const isFirst = claim(repo, { hook_event_name: 'PreToolUse', session_id: 'one' }, call);
    process.argv.pop();
    return isFirst;
  };
  expect([claims(1, 'a'), claims(0, 'a'), claims(1, 'a'), claims(0, 'b')]).toEqual([true, false, true, true]);
});
