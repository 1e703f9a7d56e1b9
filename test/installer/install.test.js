import { applyPatch, parsePatch } from 'diff';
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { LOCAL, runtimeOf, SHOP, snapshot, succeed, withProgram } from '../support/installed.js';
import { scratch } from '../support/scratch.js';

const THEIRS = `{
\t"model": "opus",
\t"hooks": {
\t\t"SessionStart": [{ "hooks": [{ "type": "command", "command": "other-tool start" }] }],
\t\t"PreToolUse": [
\t\t\t{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "guard.sh" }] }
\t\t]
\t}
}`;

const install = (repo, ...args) => succeed(repo, ['install', '--no-index', ...args]);

function withSettings(text) {
  const repo = scratch(SHOP);
  repo.write({ [LOCAL]: text });
  return repo;
}

describe('install', () => {
  test("keeps another tool's hooks, and the dry run shows the true diff", () => {
    const repo = withSettings(THEIRS);
    const before = snapshot(repo.base);
    const { diff } = repo.json(['install', '--dry-run']);
    expect(snapshot(repo.base)).toEqual(before);

    const files = snapshot(repo.root);
    for (const patch of parsePatch(`${diff}\n`))
      files[patch.newFileName] = applyPatch(files[patch.newFileName] ?? '', patch);
    install(repo);
    const written = Object.entries(snapshot(repo.root)).filter(([, bytes]) => bytes !== 'folder');
    expect(files).toMatchObject(Object.fromEntries(written));
    const { hooks } = JSON.parse(repo.read(LOCAL));
    expect(hooks.SessionStart.map((group) => group.hooks[0].command)).toEqual([
      'other-tool start',
      expect.stringContaining('hook-session-start.cjs'),
    ]);
    expect(hooks.PreToolUse[0].hooks[0].command).toBe('guard.sh');
  });

  test('leaves git status clean, writes no .claudeignore, and changes nothing the second time', () => {
    const repo = scratch(SHOP);
    expect(repo.json(['install'])).toMatchObject({ indexedFiles: 3, agents: ['Claude Code'] });
    expect(repo.git('status', '--porcelain')).toBe('');
    expect(existsSync(repo.path('.claudeignore'))).toBe(false);
    const once = snapshot(repo.root);
    expect(repo.json(['install']).files).toEqual([]);
    expect(snapshot(repo.root)).toEqual(once);
  });

  test('an upgrade replaces old entries in place, and reports what is on disk', () => {
    const repo = scratch(SHOP);
    install(repo);
    const current = JSON.parse(repo.read(LOCAL));
    const old = { type: 'command', command: 'node /old/skimline/current/hook-gone.cjs' };
    const theirs = { type: 'command', command: 'say hello' };
    repo.write({
      [LOCAL]: JSON.stringify({
        hooks: { Notification: [{ hooks: [old] }], SessionStart: [{ hooks: [old, theirs] }] },
      }),
    });

    const report = repo.json(['install', '--no-index']);
    const { hooks } = JSON.parse(repo.read(LOCAL));
    expect(hooks).toEqual({
      ...current.hooks,
      SessionStart: [{ hooks: [theirs] }, ...current.hooks.SessionStart],
    });
    expect(report.hooks).toEqual(Object.keys(hooks));
  });

  test.each([
    ['{ "hooks": ', /settings\.local\.json:1 is not valid JSON/],
    ['[]', /the top level must be an object/],
    ['{ "hooks": { "SessionStart": "run" } }', /hooks\.SessionStart must be an array/],
    ['{ "hooks": {}, "hooks": {} }', /has "hooks" twice/],
    [Buffer.from('{ "name": "Zo\xe9" }', 'latin1'), /neither UTF-8 nor UTF-16/],
  ])('refuses the settings %s with the cause, and writes nothing', (text, message) => {
    const repo = withSettings(text);
    const before = snapshot(repo.base);
    expect(repo.cli(['install'])).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(snapshot(repo.base)).toEqual(before);
  });

  test('refuses the home folder, a missing folder and an unknown agent', () => {
    const repo = scratch();
    expect(repo.cli(['install', repo.home]).stderr).toContain('home folder');
    expect(repo.cli(['install', 'nowhere']).status).toBe(2);
    expect(repo.cli(['install', '--agent', 'clod'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"clod"'),
    });
  });

  test('keeps comments, and says that the client will skip such a file', () => {
    const repo = withSettings('{\n  // the big one\n  "model": "opus" // for now\n}\n');
    expect(install(repo)).toContain('Claude Code skips all of');
    expect(repo.read(LOCAL)).toContain('  // the big one\n  "model": "opus", // for now\n  "hooks": {');
  });

  test('writes through a link to dotfiles and keeps the mode, but not through a link that came with the clone', () => {
    const repo = scratch(SHOP);
    const dotfile = join(repo.home, 'dotfiles.json');
    repo.write({ [dotfile]: '{}\n' });
    chmodSync(dotfile, 0o600);
    mkdirSync(repo.path('.claude'));
    symlinkSync(dotfile, repo.path(LOCAL));
    install(repo);
    expect(lstatSync(repo.path(LOCAL)).isSymbolicLink()).toBe(true);
    expect(statSync(dotfile).mode & 0o777).toBe(0o600);
    succeed(repo, ['uninstall']);

    repo.commit('Link the settings');
    expect(repo.cli(['install']).stderr).toContain('a committed link that leaves the repository');
    expect(repo.read(dotfile)).toBe('{}\n');
  });

  test('the dry run does not print the keys beside a change', () => {
    const repo = withSettings('{\n  "env": { "GITHUB_TOKEN": "ghp_' + 'a1'.repeat(18) + '" }\n}\n');
    expect(install(repo, '--dry-run')).not.toContain('ghp_');
  });

  test('on a client that cannot replace output those hooks stay off, and doctor says so', () => {
    const repo = scratch(SHOP);
    const env = withProgram(repo, 'claude', 'echo "2.1.99 (Claude Code)"');
    expect(repo.json(['install'], { env }).hooks.filter((event) => event.includes('Tool'))).toEqual([]);
    expect(succeed(repo, ['doctor'], { env })).toMatch(/Off on Claude Code 2\.1\.99: outlines.*2\.1\.121/);
  });

  test("the launcher works from the user's shell, and another program of that name is left alone", () => {
    const repo = scratch(SHOP);
    const launcher = join(repo.home, '.local/bin/skimline');
    expect(install(repo)).toContain('to your PATH');
    expect(repo.run(launcher, ['--version']).stdout).toMatch(/^\d+\.\d+/);
    repo.write({ [launcher]: 'mine' });
    install(repo);
    succeed(repo, ['uninstall', '--global', '--purge']);
    expect(repo.read(launcher)).toBe('mine');
  });
});

describe('uninstall', () => {
  test.each([
    ['tabs and no final newline', THEIRS],
    ['a byte order mark and CRLF', `\ufeff${THEIRS.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${THEIRS}`, 'utf16le')],
    ['an empty file', ''],
    ['empty lists', '{ "hooks": { "Stop": [ ], "SessionStart": [\n] } }'],
  ])('restores settings with %s byte for byte', (_name, text) => {
    const repo = withSettings(text);
    const before = snapshot(repo.root);
    install(repo);
    expect(readFileSync(repo.path(LOCAL)).length).toBeGreaterThan(text.length + 200);
    succeed(repo, ['uninstall']);
    expect(snapshot(repo.root)).toEqual(before);
  });

  test.each([true, false])('leaves no file or folder of its own behind (git: %s)', (git) => {
    const repo = scratch(SHOP, { git });
    const before = snapshot(repo.root);
    install(repo);
    succeed(repo, ['uninstall', '--dry-run']);
    expect(existsSync(repo.path(LOCAL))).toBe(true);
    succeed(repo, ['uninstall']);
    expect(snapshot(repo.root)).toEqual(before);
    expect(succeed(repo, ['uninstall'])).toContain('nothing');
  });

  test("keeps the user's hooks under the same events, and what they added since", () => {
    const repo = withSettings(THEIRS);
    install(repo);
    const edited = (text) => text.replace('"opus",', '"haiku", // cheaper');
    repo.write({ [LOCAL]: edited(repo.read(LOCAL)) });
    install(repo);
    succeed(repo, ['uninstall']);
    expect(repo.read(LOCAL)).toBe(edited(THEIRS));
  });

  test('finds its entries without the record of the install', () => {
    const repo = withSettings(THEIRS);
    const before = snapshot(repo.root);
    install(repo);
    rmSync(repo.stateDir, { recursive: true });
    succeed(repo, ['uninstall']);
    expect(snapshot(repo.root)).toEqual(before);
  });

  test("keeps the user's data unless told otherwise", () => {
    const repo = scratch(SHOP);
    install(repo);
    repo.write({ '.git/skimline/ledger/2027-01.jsonl': '{}\n' });
    succeed(repo, ['uninstall']);
    expect(repo.read('.git/skimline/ledger/2027-01.jsonl')).toBe('{}\n');
    succeed(repo, ['uninstall', '--purge']);
    expect(existsSync(repo.stateDir)).toBe(false);
    expect(existsSync(runtimeOf(repo))).toBe(true);
  });

  test('a global install touches no repository, works from the home folder, and goes without a trace', () => {
    const repo = scratch(SHOP);
    repo.write({ [join(repo.home, '.claude/settings.json')]: THEIRS });
    const [project, user] = [snapshot(repo.root), snapshot(join(repo.home, '.claude'))];
    succeed(repo, ['install', '--global'], { cwd: repo.home });
    expect(snapshot(repo.root)).toEqual(project);
    expect(succeed(repo, ['uninstall'])).toContain('skimline uninstall --global');
    succeed(repo, ['uninstall', '--global', '--purge']);
    expect(snapshot(join(repo.home, '.claude'))).toEqual(user);
    expect(Object.values(snapshot(join(repo.home, '.local')))).toEqual(['folder', 'folder']);
  });
});
