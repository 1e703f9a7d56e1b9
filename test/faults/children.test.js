import { join } from 'node:path';
import { expect, test } from 'vitest';
import { succeed } from '../support/installed.js';
import { eventually } from '../support/shop.js';
import { converse, quietShop, runner, sessionIn } from './session.js';

test('no program that a hook or a refresh starts would flash a console on Windows', async () => {
  const repo = quietShop();
  const watcher = JSON.stringify(join(import.meta.dirname, 'watch-children.cjs'));
  const env = { WATCH_FILE: join(repo.base, 'children'), NODE_OPTIONS: `--require ${watcher}` };
  const session = sessionIn(repo);
  repo.write({ 'shop/new.py': 'def quokka_feeder(): pass\n' });
  converse(repo, runner(repo, { ...env, SKIMLINE_INDEX: '1' }), session.slice(0, 1));
  converse(repo, runner(repo, env), session.slice(1));
  succeed(repo, ['handoff'], { env });
  await eventually(() => repo.paths('quokka_feeder')).toContain('shop/new.py');
  expect(new Set(repo.read(env.WATCH_FILE).trim().split('\n'))).toEqual(
    new Set([`hidden ${process.execPath}`, 'hidden git']),
  );
});
