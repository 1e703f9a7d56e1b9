import { expect, test } from 'vitest';
import { findRepo } from '../../lib/repo/root.ts';
import { hiddenPaths } from '../../lib/repo/tree.ts';
import { scratch } from '../support/scratch.js';

function hides(rule, path, settingsFile = '.claude/settings.json') {
  const repo = scratch({}, { name: 'my [shop]' });
  const deny = [rule.replace('ROOT', repo.root.replace(/[[\]]/g, '\\$&'))];
  repo.write({
    [settingsFile.replace('~', repo.home)]: `\ufeff// mine\r\n${JSON.stringify({ permissions: { deny } })}`,
  });
  return hiddenPaths(findRepo(repo.root, repo.env), repo.env)(path);
}

test.each([
  ['Read(./secret/**)', 'secret/a/plan.py', true],
  ['Read(./secret/**)', 'secretary/plan.py', false],
  ['Read(secret)', 'src/secret/plan.py', true],
  ['Read(/src/private/*.py)', 'src/private/plan.py', true],
  ['Read(/src/private/*.py)', 'lib/src/private/plan.py', false],
  ['Read(**/*.sql)', 'db/dump.sql', true],
  ['Read(*.sql)', 'db/DUMP.SQL', true],
  ['Read(/ROOT/keys/**)', 'keys/a.txt', true],
  ['Read(~/keys/**)', 'keys/a.txt', false],
  ['Read', 'src/cart.py', true],
  ['Edit(./src/**)', 'src/cart.py', false],
])('%s on %s hides: %s', (rule, path, isHidden) => {
  expect(hides(rule, path)).toBe(isHidden);
});

test.each(['.claude/settings.local.json', '~/.claude/settings.json'])('rules in %s count', (file) => {
  expect(hides('Read(./secret/**)', 'secret/plan.py', file)).toBe(true);
});
