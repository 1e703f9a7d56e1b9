import { expect, test } from 'vitest';
import { SIGNALS } from '../../lib/rank/signals/index.ts';
import weights from '../../lib/rank/weights.json';
import { scratch } from '../support/scratch.js';
import { NO_REFRESH, searchable, SHOP, shop } from '../support/shop.js';

const twins = (first, second) => ({
  [first]: 'def retry_upload(): pass\n',
  [second]: 'def retry_upload(): pass\n',
});

test.each([
  ['a question', 'How is the cart total computed?', { path: 'shop/cart.py' }],
  ['a name in another case', 'renew_session_cookie is wrong', { path: 'web/session.ts', start: 1, end: 3 }],
  [
    'a quoted message',
    'I get "no tariff is known for this destination"',
    { path: 'shop/tax.py', symbol: 'tax_rate' },
  ],
  [
    'a stack trace',
    'Traceback:\n  File "/srv/app/shop/cart.py", line 8, in add_item\nAttributeError',
    { symbol: 'Cart.add_item', start: 7 },
  ],
  ['a Windows path', 'it crashes at C:\\src\\web\\session.ts:2', { path: 'web/session.ts' }],
  ['a request for a test', 'fix the test for the empty basket', { path: 'tests/test_cart.py' }],
  ['a request for docs', 'update the docs on rolling back a release', { path: 'docs/deploying.md' }],
])('finds the place for %s', (_, text, expected) => {
  expect(shop().candidates(text)[0]).toMatchObject(expected);
});

test('a long function is narrowed to the lines that match', () => {
  const lines = Array.from({ length: 400 }, (_, at) =>
    at === 300 ? '    throttle(wombat_queue)' : `    step(${at})`,
  );
  const [{ start, end, symbol }] = shop({ 'long.py': `def run():\n${lines.join('\n')}\n` }).candidates(
    'throttle the wombat queue',
  );
  expect(symbol).toBe('run');
  expect([start <= 302, end >= 302, end - start < 150]).toEqual([true, true, true]);
});

test('a past commit with a like subject lends its files support', () => {
  const repo = searchable(scratch({ ...SHOP, ...twins('a/one.py', 'a/two.py') }));
  repo.commit('Survive flaky satellite links', { 'a/two.py': 'def retry_upload(): pass\n\n' });
  repo.commit('Tidy the white space', { 'a/one.py': 'def retry_upload(): pass\n\n' });
  expect(repo.index().paths('retry_upload over satellite links')[0]).toBe('a/two.py');
});

test('a change in the working tree wins a tie', () => {
  const repo = searchable(scratch({ ...SHOP, ...twins('a/one.py', 'a/two.py') }));
  repo.write({ 'a/two.py': 'def retry_upload(): pass \n' });
  expect(repo.index().paths('retry_upload')[0]).toBe('a/two.py');
});

test('an untracked file counts as a change in the working tree', () => {
  const { 'a/two.py': text, ...tracked } = twins('a/one.py', 'a/two.py');
  const repo = searchable(scratch({ ...SHOP, ...tracked }));
  repo.write({ 'a/two.py': text });
  expect(repo.index().paths('retry_upload')[0]).toBe('a/two.py');
});

test('a direct import of an open file goes before a helper that everything imports', () => {
  const users = Array.from({ length: 40 }, (_, at) => [
    `apps/app${at}.py`,
    'from lib.popular import retry_upload as x\n',
  ]);
  const repo = searchable(
    scratch({
      ...SHOP,
      ...twins('lib/popular.py', 'lib/direct.py'),
      ...Object.fromEntries(users),
      'main.py': 'import lib.direct\n',
    }),
  );
  expect(repo.index().hint('Where is retry_upload defined? See @main.py').split('\n')[2]).toMatch(
    /^lib\/direct\.py/,
  );
});

test('query reads stdin, keeps its limit, explains itself and is deterministic', () => {
  const repo = shop();
  const ask = () =>
    repo.json(['query', '-', '--limit', '2', '--explain'], { ...NO_REFRESH, input: 'cart total tax rate' });
  const { speaks, candidates } = ask();
  expect([speaks, candidates.length]).toEqual([true, 2]);
  expect(candidates[0].signals.map(({ signal }) => signal).sort()).toEqual(Object.keys(SIGNALS).sort());
  expect(ask().candidates).toEqual(candidates);
});

test.each([
  [['query']],
  [['query', ' ']],
  [['query', 'cart', '--limit', '0']],
  [['eval', '--min-mrr', '2']],
  [['nonsense']],
])('%j is wrong usage', (args) => {
  expect(scratch(SHOP).cli(args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/\w/),
  });
});

test('the shipped weights were fitted on the signals that ship', () => {
  expect(weights.files.inputs).toEqual(Object.keys(SIGNALS));
});
