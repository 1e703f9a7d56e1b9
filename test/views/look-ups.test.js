import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.js';
import { largeModule, NO_REFRESH } from './large-files.js';

const FILES = {
  'shop/__init__.py': '',
  'shop/tax.py': 'def add_tax(amount):\n    return amount * 1.2\n',
  'shop/cart.py':
    'from .tax import add_tax\n\nclass Cart:\n    def total(self):\n        return add_tax(1)\n',
  'shop/gifts.py':
    'from shop.cart import Cart\n\nclass GiftCart(Cart):\n    def wrap(self):\n        return self.total()\n',
  'tools/stats.py':
    'def total(rows):\n    return sum(rows)\n\ndef mean(rows):\n    return total(rows) / len(rows)\n',
  'tests/test_cart.py': 'from shop.cart import Cart\n\ndef test_total():\n    assert Cart().total()\n',
};

function shop(more = {}) {
  const repo = scratch({ ...FILES, ...more });
  const cli = (...args) => repo.cli(args, NO_REFRESH);
  return {
    ...repo,
    cli,
    text: (...args) => cli(...args).stdout,
    json: (...args) => repo.json(args, NO_REFRESH),
  };
}

const names = (list) => list.map(({ symbol }) => symbol);

test('outline nests symbols, and describes other text files', () => {
  const repo = shop({ 'notes.txt': 'first\n\nsecond\n', 'a.json': '{ "tags": [1, 2] }', 'empty.py': '' });
  expect(repo.text('outline', 'shop/cart.py')).toBe(
    'shop/cart.py (5 lines)\n3-5 class Cart\n  4-5 def total(self)\n',
  );
  expect(repo.text('outline', 'notes.txt')).toContain('3|second');
  expect(repo.text('outline', 'a.json')).toContain('"tags": array of 2');
  expect(repo.text('outline', 'empty.py')).toBe('empty.py (0 lines)\n');
  expect(repo.cli('outline', 'shop').stderr).toContain('shop is a folder, not a file.');
});

test('find and show give lines that are true now, also of a symbol written after the last index', () => {
  const repo = shop();
  expect(names(repo.json('find', 'total').definitions)).toEqual(['Cart.total', 'total']);
  expect(names(repo.json('find', 'stats.total').definitions)).toEqual(['total']);
  repo.write({ 'shop/cart.py': `# Moved.\n${FILES['shop/cart.py']}\ndef empty_cart():\n    pass\n` });
  expect(repo.text('show', 'Cart.total')).toBe(
    'shop/cart.py:5-6  Cart.total\n5|    def total(self):\n6|        return add_tax(1)\n',
  );
  expect(repo.text('find', 'emptyCart')).toBe('shop/cart.py:8-9  def empty_cart()\n');
});

test('an index at rest is used as it is, until a file or a commit comes or a file changes', async () => {
  const repos = [shop(), shop(), shop()];
  // Folders that changed in the two seconds before a refresh are not trusted.
  await setTimeout(2100);
  const [edited, added, committed] = repos;
  const checkedAt = (repo) => repo.json('status').index.checkedAt;
  for (const repo of repos) {
    repo.cli('index');
    const before = checkedAt(repo);
    expect(repo.json('deps', 'shop/tax.py').importedBy).toEqual(['shop/cart.py']);
    expect(repo.json('hot').commits).toBe(1);
    expect([before, checkedAt(repo)]).toEqual([expect.any(String), before]);
  }

  const user = 'from shop.tax import add_tax\n\ndef gross():\n    return add_tax(2)\n';
  edited.write({ 'tools/stats.py': user });
  expect(edited.json('deps', 'shop/tax.py').importedBy).toContain('tools/stats.py');
  added.write({ 'tools/new/gross.py': user });
  expect(names(added.json('related', 'add_tax').callers)).toContain('gross');
  committed.git('commit', '--amend', '-qm', 'Open the shop');
  expect(committed.json('hot', 'shop/tax.py').files).toMatchObject([{ lastSubject: 'Open the shop' }]);
});

test('a name that is not defined gets similar ones, and an error from show', () => {
  const repo = shop();
  expect(repo.json('find', 'tax')).toMatchObject({ exact: false, definitions: [{ symbol: 'add_tax' }] });
  expect(repo.cli('show', 'apply_tax')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Similar: add_tax'),
  });
  expect(repo.cli('find', 'zebra').status).toBe(1);
});

test('deps, related and hot follow imports, calls and history', () => {
  const repo = shop();
  for (const note of ['Round down', 'Round up'])
    repo.commit(
      note,
      Object.fromEntries(['shop/cart.py', 'shop/tax.py'].map((file) => [file, `${FILES[file]}# ${note}\n`])),
    );

  expect(repo.json('deps', 'shop/cart.py')).toEqual({
    path: 'shop/cart.py',
    imports: ['shop/tax.py'],
    importedBy: ['shop/gifts.py', 'tests/test_cart.py'],
  });
  const { callers, callees, tests, changesWith } = repo.json('related', 'Cart.total');
  expect([callers, callees, tests].map(names)).toEqual([['GiftCart.wrap'], ['add_tax'], ['test_total']]);
  expect(changesWith.map(({ path }) => path)).toEqual(['shop/tax.py']);
  expect(repo.text('related', 'Cart')).toContain('Subclasses (1)\n  shop/gifts.py:3-5  GiftCart');
  expect(repo.json('hot', 'shop', '--limit', '1').files).toMatchObject([
    { path: 'shop/cart.py', lastSubject: 'Round up' },
  ]);
});

test('skeleton has every signature, the most central first, or as many as the budget holds', () => {
  const repo = shop({ 'tools/prices.py': largeModule() });
  const whole = repo.text('skeleton');
  expect(whole).toMatch(
    /^shop\/tax\.py\n1 def add_tax\(amount\)\nshop\/cart\.py\n3 class Cart\n4 {2}def total/,
  );
  expect(whole.match(/^\d+ /gm)).toHaveLength(58);
  expect(repo.json('skeleton', 'tests').files.map(({ path }) => path)).toEqual(['tests/test_cart.py']);

  repo.cli('index');
  expect(repo.text('skeleton')).toBe(whole);

  const brief = repo.text('skeleton', '--budget', '150');
  expect(countTokens(brief) * 1.15).toBeLessThanOrEqual(150);
  expect(brief).toMatch(/add_tax[^]*… \d+ more/);
  expect(repo.cli('skeleton', '--budget', '2').stderr).toContain('too few');
});

test('skeleton gives the same from several threads as from the index', () => {
  const repo = shop(Object.fromEntries([1, 2, 3, 4].map((at) => [`tools/prices${at}.py`, largeModule(300)])));
  const cold = repo.text('skeleton');
  repo.cli('index');
  expect(cold.match(/^\d+ /gm)).toHaveLength(1208);
  expect(repo.text('skeleton')).toBe(cold);
});

test('no command shows a file that is outside, secret, or denied since the index was built', () => {
  const repo = shop({ '.env': 'A=1\n', 'logo.bin': '\0\0' });
  repo.cli('index');
  writeFileSync(join(repo.base, 'outside.py'), 'def hidden(): pass\n');
  symlinkSync(join(repo.base, 'outside.py'), repo.path('link.py'));
  repo.write({ '.claude/settings.json': '{ "permissions": { "deny": ["Read(shop/tax.py)"] } }' });

  expect(repo.text('related', 'Cart.total')).not.toContain('tax');
  for (const file of ['../outside.py', 'link.py', '.env', 'shop/tax.py', 'logo.bin', 'missing.py', 'shop'])
    expect(repo.cli('outline', file), file).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(file),
    });
  for (const args of [
    ['squeeze', '../outside.py'],
    ['skeleton', '..'],
    ['show', 'add_tax'],
  ])
    expect(repo.cli(...args)).toMatchObject({ status: 1, stdout: '' });
  expect(repo.text('skeleton') + repo.text('hot') + repo.text('deps', 'shop/cart.py')).not.toContain('tax');
});

test('secrets and terminal codes in source are not printed', () => {
  const key = `ghp_${'a1B2'.repeat(9)}`;
  const repo = shop({ 'a.py': `def connect(key="${key}", bell="\x1b[2J"):\n    pass\n` });
  for (const args of [
    ['show', 'connect'],
    ['find', 'connect'],
    ['outline', 'a.py'],
    ['squeeze', 'a.py'],
    ['skeleton'],
  ]) {
    const text = repo.text(...args);
    expect([text.includes('connect'), text.includes(key), text.includes('\x1b')], args[0]).toEqual([
      true,
      false,
      false,
    ]);
  }
});

test('/find, /deps, /hot and /relevant are answered without a request', () => {
  const repo = shop();
  repo.cli('install');
  repo.cli('index');
  for (const prompt of ['/find add_tax', '/deps @shop/cart.py', '/hot', "/relevant where's tax added?"]) {
    const reply = repo.hook('UserPromptSubmit', { prompt }, NO_REFRESH);
    expect(reply, prompt).toMatchObject({
      decision: 'block',
      reason: expect.stringContaining('shop/tax.py'),
    });
  }
});
