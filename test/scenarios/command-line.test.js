import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shop } from '../support/installed.js';
import { dist } from '../support/scratch.js';

const cli = join(dist, 'cli.cjs');

/** The exit code of a command whose reader has gone before it prints. */
async function unread(repo, args) {
  const child = spawn(process.execPath, [cli, ...args], { cwd: repo.root, env: repo.env });
  child.stdout.destroy();
  child.stderr.destroy();
  return (await once(child, 'exit'))[0];
}

test('a reader that leaves early changes no exit code, and nothing is left behind', async () => {
  const repo = shop({ 'a.py': 'def total():\n    pass\n', '.claudeignore': 'a.py' });
  expect(await unread(repo, ['outline', 'a.py'])).toBe(0);
  expect(await unread(repo, ['audit'])).toBe(1);
  expect(await unread(repo, ['bogus'])).toBe(2);
  expect(await unread(repo, ['run', 'sh', '-c', 'echo out; exit 7'])).toBe(7);
  expect(await unread(repo, ['demo'])).toBe(0);
  expect(readdirSync(repo.env.TMPDIR)).toEqual([]);
});

test.runIf(existsSync('/dev/full'))('output that cannot be written is a failure', () => {
  const result = shop().run('sh', ['-c', '"$@" > /dev/full', 'sh', process.execPath, cli, 'status']);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('could not be written') });
});

test.each([
  [['uninstall', '', '--purge'], 'The dir argument is empty.'],
  [['logs', ''], 'The file argument is empty.'],
  [['recall', ' '], 'The query argument is empty.'],
  [['memory', 'export', ''], 'The file argument is empty.'],
  [['show', 'total', '--file', ''], '--file is empty.'],
])('%j is wrong usage', (args, message) => {
  expect(shop().cli(args)).toMatchObject({ status: 2, stdout: '', stderr: `skimline: ${message}\n` });
});

test('a file error names the file and the cause', () => {
  const repo = shop();
  const { status, stderr } = repo.cli(['dashboard', '--out', 'billing']);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`skimline: ${repo.path('billing')}`)]);
});

test('a current folder that was deleted is named as the cause', () => {
  const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"';
  const result = shop().run('sh', ['-c', script, 'sh', process.execPath, cli, 'status']);
  expect(result).toMatchObject({ status: 1, stderr: 'skimline: The current folder no longer exists.\n' });
});

test('`help NAME` is `NAME --help`, and a misspelt name gets a suggestion', () => {
  const repo = shop();
  expect(repo.cli(['help', 'query']).stdout).toBe(repo.cli(['query', '--help']).stdout);
  expect(repo.cli(['qeury'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean query?'),
  });
});
