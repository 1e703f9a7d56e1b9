import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dist, scratch } from '../support/scratch.js';
import { eventually, searchable, SHOP, shop } from '../support/shop.js';

const CODE = 'def quokka_feeder(): pass\n';
const startIndex = (repo) =>
  spawn(process.execPath, [join(dist, 'cli.cjs'), 'index'], {
    cwd: repo.root,
    env: repo.env,
    stdio: 'ignore',
  });

test('the lines of a candidate are true at once after an edit, before any refresh', () => {
  const repo = shop();
  repo.write({ 'shop/refunds.py': `import os\n\n\n${SHOP['shop/refunds.py']}` });
  expect(repo.hint('Where is issue_refund?')).toContain(
    'shop/refunds.py:4-5 def issue_refund(order, gateway)',
  );
});

test('a file that was deleted or lost the words is not suggested', () => {
  const repo = shop();
  repo.write({ 'web/session.ts': 'export const unrelated = 1;\n' });
  rmSync(repo.path('shop/refunds.py'));
  expect(repo.paths('issue_refund')).not.toContain('shop/refunds.py');
  expect(repo.hint('Why does renewCookie drop Max-Age?')).toBeUndefined();
});

test('the start of a session builds the first index without waiting for it', async () => {
  const repo = searchable(scratch(SHOP));
  mkdirSync(join(repo.stateDir, 'index/lock'), { recursive: true });
  writeFileSync(join(repo.stateDir, 'index/holder'), `${process.pid}\n`);
  repo.hook('SessionStart', { source: 'startup' });
  expect(repo.json(['status']).index).toBeNull();

  rmSync(join(repo.stateDir, 'index/lock'), { recursive: true });
  await eventually(() => repo.hint('Where is issue_refund?')).toContain('shop/refunds.py:1-2');
});

test('one prompt is enough to pick up a new file or a branch switch', async () => {
  const repo = shop();
  repo.git('checkout', '-q', '-b', 'zoo');
  repo.commit('Add the zoo', { 'zoo.py': CODE });
  repo.hook('UserPromptSubmit', { prompt: 'hello' });
  await eventually(() => repo.paths('quokka_feeder')).toEqual(['zoo.py']);

  repo.git('checkout', '-q', 'main');
  repo.hook('UserPromptSubmit', { prompt: 'hello' });
  await eventually(() => repo.json(['status']).index.files).toBe(6);
});

test('a clock that was set back does not stop refreshes', async () => {
  const repo = shop();
  const tomorrow = Date.now() / 1000 + 86_400;
  for (const mark of ['main.due', 'main.checked']) {
    writeFileSync(join(repo.stateDir, 'index', mark), '');
    utimesSync(join(repo.stateDir, 'index', mark), tomorrow, tomorrow);
  }
  repo.write({ 'zoo.py': CODE });
  repo.hook('UserPromptSubmit', { prompt: 'hello' });
  await eventually(() => repo.paths('quokka_feeder')).toEqual(['zoo.py']);
});

test('a refresh that was waiting does not bring back the state that was purged', () => {
  const repo = shop();
  const refresh = () => repo.run(process.execPath, [join(dist, 'background-refresh.cjs'), repo.root, '0']);
  repo.write({ 'zoo.py': CODE });
  refresh();
  expect(repo.paths('quokka_feeder')).toEqual(['zoo.py']);
  repo.cli(['uninstall', '--purge']);
  refresh();
  expect(existsSync(repo.stateDir)).toBe(false);
});

test('a failed background refresh is logged', async () => {
  const repo = shop();
  repo.write({ '.claude/settings.json': '{ broken' });
  repo.hook('SessionStart');
  await eventually(() => repo.errors()).toMatch(/refresh: .*settings\.json:1/);
});

test('refreshes that start together all succeed, and leave one sound index', async () => {
  const repo = searchable(scratch(SHOP));
  const exits = await Promise.all(Array.from({ length: 6 }, () => once(startIndex(repo), 'exit')));
  expect(exits.map(([code]) => code)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(
    readdirSync(join(repo.stateDir, 'index'))
      .map((name) => name.split('.').at(-1))
      .sort(),
  ).toEqual(['checked', 'index', 'pack']);
});

test('a refresh that is killed while it holds the lock does not hold up the next', async () => {
  const many = Array.from({ length: 600 }, (_, at) => [`many/m${at}.py`, SHOP['shop/tax.py'].repeat(20)]);
  const repo = searchable(scratch({ ...SHOP, ...Object.fromEntries(many) }));
  const child = startIndex(repo);
  await expect
    .poll(() => existsSync(join(repo.stateDir, 'index/holder')), { timeout: 60_000, interval: 2 })
    .toBe(true);
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(existsSync(join(repo.stateDir, 'index/lock'))).toBe(true);
  expect(repo.index({ timeout: 60_000 }).paths('issue_refund')[0]).toBe('shop/refunds.py');
});
