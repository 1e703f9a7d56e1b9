import { spawn } from 'node:child_process';
import { createCipheriv } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { estimateTokens } from '../../lib/host/tokens.ts';
import { dataDir } from '../../lib/repo/home.ts';
import { dist, scratch } from '../support/scratch.js';
import { passing } from './sample-logs.js';

const LOG = `${passing(400)}error: 在庫 is empty\n${passing(400)}`;

describe('skimline logs', () => {
  test('reads a file or stdin, within the budget', () => {
    const repo = scratch({ 'build.log': LOG });
    const { stdout } = repo.cli(['logs', 'build.log', '--budget', '100']);
    expect(stdout).toContain('Full text: build.log');
    expect(stdout).toContain('error: 在庫 is empty');
    expect(estimateTokens(stdout)).toBeLessThanOrEqual(100);
    expect(repo.json(['logs'], { input: LOG })).toMatchObject({ distilled: true, inputLines: 801 });
  });

  test.each(['', 'no newline', '\x1b[31mred\r\n\n', 'caf\xe9\n'])('passes %j on byte for byte', (text) => {
    const input = Buffer.from(text, 'latin1');
    expect(scratch().cli(['logs'], { input, encoding: 'buffer' }).stdout).toEqual(input);
  });

  test('gzip, UTF-16 and a byte order mark give the same result', () => {
    const repo = scratch();
    const utf16 = Buffer.from(`\ufeff${LOG}`, 'utf16le');
    for (const input of [gzipSync(LOG), utf16, Buffer.from(utf16).swap16(), `\ufeff${LOG}`]) {
      expect(repo.cli(['logs'], { input }).stdout).toBe(repo.cli(['logs'], { input: LOG }).stdout);
    }
  });

  test('survives a 50 MB line and binary data', () => {
    const repo = scratch();
    const long = repo.cli(['logs'], { input: `${'ab '.repeat(17e6)}\nerror: after the line\n` });
    expect(long.stdout).toContain('error: after the line');
    const random = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(
      Buffer.alloc(5e6),
    );
    expect(repo.cli(['logs'], { input: random }).stdout).toContain('5000000 bytes of binary data');
  });

  test.each([
    [['gone.log'], 1, 'gone.log does not exist'],
    [['.'], 1, 'is a folder'],
    [['.env'], 1, 'secrets'],
    [['cut.gz'], 1, 'damaged gzip'],
    [['--budget', 'many'], 2, 'whole number'],
    [['--budget', '3'], 2, 'at least 40'],
  ])('%j is refused with its cause', (args, status, message) => {
    const repo = scratch({ '.env': 'A=1', 'cut.gz': gzipSync(LOG).subarray(0, 200) });
    expect(repo.cli(['logs', ...args])).toMatchObject({ status, stderr: expect.stringContaining(message) });
  });

  test('gives the agent no file outside the repository or under a deny rule', () => {
    const deny = JSON.stringify({ permissions: { deny: ['Read(private/**)'] } });
    const repo = scratch({
      '.claude/settings.json': deny,
      'private/a.log': 'a',
      '../b.log': 'b',
      'c.log': 'c',
    });
    const asAgent = (file) => repo.cli(['logs', file], { env: { CLAUDECODE: '1' } }).stdout;
    expect(['private/a.log', '../b.log', 'c.log'].map(asAgent)).toEqual(['', '', 'c']);
    expect(repo.cli(['logs', '../b.log']).stdout).toBe('b');
  });
});

describe('skimline run', () => {
  const sh = (repo, script, options) => repo.cli(['run', '--', 'sh', '-c', script], options);

  test('does not lose the exit code, stdin or the order of the two streams', () => {
    const result = sh(scratch(), 'echo one; cat >&2; echo three > /dev/stderr; echo four; exit 7', {
      input: 'two\n',
    });
    expect(result).toMatchObject({ status: 7, stdout: 'one\ntwo\nthree\nfour\n', stderr: '' });
  });

  test('distils long output, and keeps a private copy without secrets', () => {
    const repo = scratch({ out: `${LOG}token ghp_${'a1'.repeat(18)}\n` });
    const { stdout, status } = sh(repo, 'cat out; exit 3');
    expect([status, stdout]).toEqual([3, expect.stringMatching(/在庫 is empty[^]*\[exit code 3\]\n$/)]);
    const [, path] = /Full text: (.*)\]/.exec(stdout);
    expect(repo.read(path)).toBe(`${LOG}token [redacted]\n`);
    expect(statSync(path).mode & 0o077).toBe(0);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('prunes old copies', () => {
    const repo = scratch({ out: LOG });
    const folder = join(repo.stateDir, 'logs');
    for (let at = 0; at < 60; at++) repo.write({ [join(folder, `skimline-${at}.txt`)]: 'old' });
    sh(repo, 'cat out');
    expect(readdirSync(folder)).toHaveLength(50);
    for (const name of readdirSync(folder)) utimesSync(join(folder, name), 1, 1);
    sh(repo, 'cat out');
    expect(readdirSync(folder)).toHaveLength(1);
  });

  test('gives the result when no copy can be saved', () => {
    const repo = scratch({ out: LOG });
    repo.write({ '.git/skimline': 'a file in the way' });
    const { stdout, stderr, status } = sh(repo, 'cat out; exit 3');
    expect([status, stdout.includes('在庫'), stdout.includes('Full text')]).toEqual([3, true, false]);
    expect(stderr).toContain('could not be saved');
  });

  test('ends by the signal that ended the command', () => {
    expect(sh(scratch(), 'echo last; kill -TERM $$')).toMatchObject({ signal: 'SIGTERM', stdout: 'last\n' });
  });

  test.each(['TERM', 'INT', 'HUP'])('passes SIG%s on to the command', async (name) => {
    const repo = scratch();
    const script = `trap 'exit 9' ${name}; touch ready; while :; do sleep 0.05; done`;
    const child = spawn(process.execPath, [join(dist, 'cli.cjs'), 'run', 'sh', '-c', script], {
      cwd: repo.root,
      env: repo.env,
    });
    await vi.waitUntil(() => existsSync(repo.path('ready')), 30_000);
    child.kill(`SIG${name}`);
    expect(await once(child, 'exit')).toEqual([9, null]);
  });

  test('does not wait for what the command left running', () => {
    const repo = scratch();
    const { stdout } = sh(repo, 'sleep 600 </dev/null & echo $!');
    expect(process.kill(Number(stdout))).toBe(true);
  });

  test.each([
    ['', 2],
    ['out/program', 126],
    ['x'.repeat(5000), 126],
  ])('ends when the program cannot even be looked for (%#)', (program, status) => {
    expect(scratch({ out: '' }).cli(['run', '--', program], { timeout: 30_000 }).status).toBe(status);
  });

  test('reports a missing program as a shell does', () => {
    const result = scratch().cli(['run', '--', 'no-such-program', '--budget']);
    expect(result).toMatchObject({ status: 127, stderr: 'skimline: no-such-program: command not found\n' });
  });
});

test('the end of a turn deletes raw output that no hook collected, but not what one is about to', () => {
  const repo = scratch();
  const folder = join(dataDir(repo.env), 'failed-output');
  repo.write({ [join(folder, 'old.output')]: LOG, [join(folder, 'new.output')]: LOG });
  utimesSync(join(folder, 'old.output'), 1, 1);
  repo.hook('Stop', {}, { env: { SKIMLINE_INDEX: '0' } });
  expect(readdirSync(folder)).toEqual(['new.output']);
});
