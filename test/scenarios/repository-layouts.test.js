import { existsSync, mkdirSync, readdirSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.js';
import { searchable, SHOP, shop } from '../support/shop.js';

const CODE = 'def quokka_feeder(): pass\n';
const indexFolder = (repo) => readdirSync(join(repo.stateDir, 'index'));

test('submodules and nested clones are indexed unless ignored, and belong to the outer repository', () => {
  const library = scratch({ 'feed.py': CODE }, { name: 'library' });
  const repo = searchable(scratch(SHOP));
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'libs/zoo');
  repo.git('clone', '-q', library.root, 'beside');
  repo.git('clone', '-q', library.root, 'ignored');
  repo.write({ '.gitignore': 'ignored/\n' });
  expect(repo.index().paths('quokka_feeder').sort()).toEqual(['beside/feed.py', 'libs/zoo/feed.py']);
  expect(repo.json(['status'], { cwd: repo.path('libs/zoo') }).root).toBe(repo.root);
});

test('a nested worktree has its own index, found from the folder of each event', () => {
  const repo = shop();
  const nested = repo.path('.claude/worktrees/feature');
  repo.git('worktree', 'add', '-q', nested);
  repo.write({ [join(nested, 'shop/refunds.py')]: `\n\n\n${SHOP['shop/refunds.py']}` });
  repo.index({ cwd: nested }).index();
  expect(repo.hint('Where is issue_refund?', { cwd: join(nested, 'web') })).toContain(
    '\nshop/refunds.py:4-5',
  );
  expect(repo.hint('Where is issue_refund?')).toContain('\nshop/refunds.py:1-2');
  expect(repo.paths('issue_refund').join()).not.toContain('worktrees');
});

test('worktrees share their parses, and the index of a removed one is pruned', () => {
  const repo = shop();
  const packs = indexFolder(repo).filter((name) => name.endsWith('.pack'));
  repo.git('worktree', 'add', '-q', join(repo.base, 'second'));
  repo.index({ cwd: join(repo.base, 'second') });
  expect(indexFolder(repo)).toContain('linked-second.index');
  expect(indexFolder(repo).filter((name) => name.endsWith('.pack'))).toEqual(packs);

  repo.git('worktree', 'remove', join(repo.base, 'second'));
  expect(indexFolder(repo.index()).join()).not.toContain('second');
});

test('a folder without git works from a subfolder, and its state ignores itself', () => {
  const repo = shop({}, { git: false, name: 'mon café' });
  expect(repo.hint('Where is issue_refund?', { cwd: repo.path('web') })).toContain('shop/refunds.py:1-2');
  repo.git('init', '-q');
  expect(repo.git('status', '--porcelain')).not.toContain('skimline');
});

test('a hook leaves a folder without git alone until Skimline is set up there', () => {
  const repo = scratch(SHOP, { git: false });
  expect(repo.hook('SessionStart')).toBeUndefined();
  expect(existsSync(repo.stateDir)).toBe(false);
});

test('a state folder that came with a download cannot send writes elsewhere', () => {
  const repo = scratch(SHOP, { git: false });
  symlinkSync(repo.home, repo.stateDir);
  expect(repo.cli(['index'])).toMatchObject({ status: 1, stderr: expect.stringContaining('is a link') });
  expect(readdirSync(repo.home)).toEqual([]);
});

test('without a git binary, files and history come from libraries', () => {
  const repo = searchable(scratch(SHOP));
  repo.commit('Reverse charges twice', { 'shop/refunds.py': `${SHOP['shop/refunds.py']}# again\n` });
  const withGit = repo.json(['index']);
  renameSync(repo.stateDir, join(repo.base, 'old-state'));
  mkdirSync(join(repo.base, 'empty'));
  const { files, commits, head } = withGit;
  expect(commits).toBe(2);
  expect(repo.json(['index'], { env: { PATH: join(repo.base, 'empty') } })).toMatchObject({
    files,
    commits,
    head,
  });
});

test('empty, uncommitted and shallow repositories are indexed', () => {
  const repo = searchable(scratch());
  expect(repo.json(['index']).files).toBe(0);
  expect(repo.paths('anything')).toEqual([]);
  repo.write({ 'zoo.py': CODE });
  expect(repo.index().paths('quokka_feeder')).toEqual(['zoo.py']);

  repo.commit('Feed the animals');
  repo.commit('Feed them more', { 'zoo.py': `\n${CODE}` });
  repo.git('clone', '-q', '--depth', '1', `file://${repo.root}`, '../shallow');
  expect(repo.candidates('quokka_feeder', { cwd: join(repo.base, 'shallow') })).toMatchObject([
    { path: 'zoo.py', start: 2 },
  ]);
});

test('indexing adds no git hook, leaves git status clean and never writes the git index', () => {
  const repo = searchable(scratch(SHOP));
  const hooks = readdirSync(repo.path('.git/hooks'));
  // Same content, new time: git would now refresh its index if it were allowed to take the lock.
  repo.write({ 'shop/tax.py': SHOP['shop/tax.py'] });
  const before = statSync(repo.path('.git/index'));
  repo.index();
  expect(statSync(repo.path('.git/index'))).toMatchObject({ ino: before.ino, mtimeMs: before.mtimeMs });
  expect(readdirSync(repo.path('.git/hooks'))).toEqual(hooks);
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
});
