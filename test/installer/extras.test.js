import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLIENT_VERSIONS, startClaude, subagent, tool } from '../support/client.js';
import { LOCAL, QUESTION, SHOP, shop, snapshot, succeed } from '../support/installed.js';
import { textOf } from '../support/mock-model.js';

const ALL = ['--style', 'terse', '--explorer', '--instructions', '--deny-secrets', '--allow-commands'];
const install = (repo, ...args) => repo.json(['install', '--no-index', ...args]);
const settingsOf = (repo) => JSON.parse(repo.read(LOCAL));

test.each(CLIENT_VERSIONS)('the %s client takes up every extra', async (version) => {
  const repo = shop({ ...SHOP, 'users/.env': 'KEY=hidden-value\n', '.env.example': 'KEY=\n' });
  // In print mode the client ignores a project's allow rules until the folder is trusted.
  succeed(repo, ['install', '--global', ...ALL]);
  const claude = await startClaude(repo, { version, allowedTools: ['Read', 'Agent'] });
  const turn = await claude.send(QUESTION, [
    tool('Read', { file_path: repo.path('users/.env') }),
    tool('Read', { file_path: repo.path('.env.example') }),
    tool('Bash', { command: 'skimline status' }),
    tool('Bash', { command: 'skimline uninstall --global' }),
    subagent('Find the cart', ['It is in billing.'], { subagent_type: 'skimline-explorer' }),
  ]);
  expect(turn.toolResults.map(({ isError }) => isError)).toEqual([true, false, false, true, false]);
  const first = textOf(turn.requests.find(({ thread }) => thread === 'main'));
  expect(first).toContain('Do not announce tool calls');
  expect(first).toContain('answers from an index of this repository');
  expect(turn.requests.find(({ thread }) => thread === 'Find the cart').model).toContain('haiku');
});

test("extras outlast an upgrade, go one by one, and give back the user's own style and rules", () => {
  const repo = shop();
  const own = { outputStyle: 'Learning', permissions: { deny: ['Read(**/.env)'] } };
  repo.write({ [LOCAL]: JSON.stringify(own, null, 2) });
  const before = snapshot(repo.root);
  expect(Object.keys(snapshot(repo.root))).not.toContain('CLAUDE.md');
  install(repo, ...ALL);
  expect(install(repo).files).toEqual([]);
  expect(repo.git('status', '--porcelain', '-uall')).toBe(`?? ${LOCAL}\n`);

  install(repo, '--style', 'minimal');
  expect(Object.keys(snapshot(repo.path('.claude/output-styles')))).toEqual(['skimline-minimal.md']);
  install(repo, '--no-style', '--no-deny-secrets');
  expect(settingsOf(repo)).toMatchObject({
    ...own,
    permissions: { ...own.permissions, allow: expect.arrayContaining(['Bash(skimline query *)']) },
  });
  succeed(repo, ['uninstall']);
  expect(snapshot(repo.root)).toEqual(before);
});

test('rules that the user adds after the install stay, even those that an extra would write', () => {
  const repo = shop();
  install(repo);
  const permissions = { deny: ['Read(**/.env)'], allow: ['Bash(skimline query *)'] };
  repo.write({ [LOCAL]: JSON.stringify({ ...settingsOf(repo), permissions }) });
  install(repo);
  expect(settingsOf(repo).permissions).toEqual(permissions);
  succeed(repo, ['uninstall']);
  expect(settingsOf(repo)).toEqual({ permissions });
});

test("the status line keeps the user's own, however often it is installed", () => {
  const repo = shop();
  const statusLine = { type: 'command', command: `echo "it's $HOME"`, padding: 2 };
  repo.write({ [join(repo.home, '.claude/settings.json')]: JSON.stringify({ statusLine }) });
  install(repo, '--statusline');
  expect(install(repo, '--statusline').files).toEqual([]);
  const { command, padding } = settingsOf(repo).statusLine;
  expect(padding).toBe(2);
  const lines = repo.run('sh', ['-c', command], { input: '{}' }).stdout.trimEnd().split('\n');
  expect(lines).toEqual([`it's ${repo.home}`, expect.stringMatching(/skimline/i)]);
  install(repo, '--no-statusline');
  expect(settingsOf(repo).statusLine).toBeUndefined();
});

test('the instructions go in once where CLAUDE.md is a link to AGENTS.md', () => {
  const repo = shop({ ...SHOP, 'AGENTS.md': '# Rules\r\n' });
  symlinkSync('AGENTS.md', repo.path('CLAUDE.md'));
  install(repo, '--instructions', '--agent', 'claude,codex');
  expect(repo.read('AGENTS.md').match(/<!-- skimline -->\r\n/g)).toHaveLength(1);
  succeed(repo, ['uninstall']);
  expect(repo.read('CLAUDE.md')).toBe('# Rules\r\n');
});

test('a status line that the user set up by hand is not taken for ours', () => {
  const repo = shop();
  install(repo);
  const statusLine = { type: 'command', command: 'skimline statusline' };
  repo.write({ [LOCAL]: JSON.stringify({ ...settingsOf(repo), statusLine }) });
  install(repo);
  succeed(repo, ['uninstall']);
  expect(settingsOf(repo)).toEqual({ statusLine });
});
