import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLIENT_VERSIONS, startClaude, tool } from '../support/client.js';
import { LOCAL, QUESTION, SHOP, shop, succeed, timesAnswered } from '../support/installed.js';

function installed(files = SHOP) {
  const repo = shop(files, { name: 'café shop' });
  succeed(repo, ['install']);
  return repo;
}

test.each([
  ['a subfolder', 'users'],
  ['a linked worktree', '../linked'],
  ['a nested worktree', '.claude/worktrees/nested'],
])('one install answers in %s, from the files that are there', async (place, folder) => {
  const repo = installed();
  const cwd = repo.path(folder);
  if (place !== 'a subfolder') repo.git('worktree', 'add', '-q', folder);
  const top = place === 'a subfolder' ? repo.root : cwd;
  repo.write({ [join(top, 'billing/invoice.py')]: `\n${SHOP['billing/invoice.py']}` });
  succeed(repo, ['index'], { cwd });
  const claude = await startClaude(repo, { cwd });
  expect((await claude.send(QUESTION)).sent).toContain('billing/invoice.py:5-6');
  expect(repo.cli(['doctor'], { cwd }).status).toBe(0);
});

describe.each(CLIENT_VERSIONS)('the %s client', (version) => {
  test('answers once with a global and a local install, and finds skimline on its PATH', async () => {
    const repo = installed();
    succeed(repo, ['install', '--global']);
    const claude = await startClaude(repo, { version });
    const turn = await claude.send(QUESTION, [tool('Bash', { command: 'skimline status' })]);
    expect(timesAnswered(turn.sent)).toBe(1);
    expect(turn.toolResults).toMatchObject([
      { isError: false, text: expect.stringContaining(repo.stateDir) },
    ]);
  });

  test('never gets a command approved by a hook, and keeps its deny rules', async () => {
    const repo = shop({ ...SHOP, [LOCAL]: '{ "permissions": { "deny": ["Bash(git status*)"] } }' });
    succeed(repo, ['install']);
    const claude = await startClaude(repo, { version, allowedTools: [] });
    const commands = ['git status', 'npm test', 'cat users/login.py > copy.py'];
    const turn = await claude.send(
      'Check',
      commands.map((command) => tool('Bash', { command })),
    );
    expect(turn.toolResults.map(({ isError }) => isError)).toEqual([true, true, true]);
    expect(turn.result.permission_denials.map(({ tool_input }) => tool_input.command)).toEqual(commands);
  });

  test('answers a slash command with no request, and its skills cost no tokens', async () => {
    const claude = await startClaude(installed(), { version });
    const turn = await claude.send('/savings --help');
    expect(turn.requests).toEqual([]);
    // The old client shows the reason of a block only in its terminal UI.
    if (version === 'newest') expect(turn.shown).toContain('Usage: skimline savings');
    expect(JSON.stringify((await claude.send('hello')).requests)).not.toMatch(/skimline savings|\bsavings:/);
  });

  test("leaves the user's own command of the same name to the user", async () => {
    const repo = installed({ ...SHOP, '.claude/commands/savings.md': 'Sum up my bank account.' });
    const claude = await startClaude(repo, { version });
    expect((await claude.send('/savings')).sent).toContain('Sum up my bank account.');
    expect((await claude.send('/skimline-savings')).requests).toEqual([]);
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});

test('a skill that the user writes later wins, and survives install and uninstall', () => {
  const repo = installed();
  expect(repo.hook('UserPromptSubmit', { prompt: '/savings' }).decision).toBe('block');
  repo.write({ '.claude/skills/savings/SKILL.md': 'Mine.' });
  expect(repo.hook('UserPromptSubmit', { prompt: '/savings' })?.decision).toBeUndefined();
  expect(repo.json(['install']).slashCommands).toContain('/skimline-savings');
  succeed(repo, ['uninstall']);
  expect(repo.read('.claude/skills/savings/SKILL.md')).toBe('Mine.');
});

test("a name that another plugin's skill answers to stays with that plugin", () => {
  const repo = shop();
  const installPath = join(repo.base, 'bank');
  repo.write({
    [join(installPath, 'skills/sum-up/SKILL.md')]: '---\nname: savings\n---\nSum up my bank account.',
    [join(repo.home, '.claude/plugins/installed_plugins.json')]: JSON.stringify({
      plugins: { 'bank@shop': [{ installPath }] },
    }),
  });
  const { slashCommands } = repo.json(['install', '--no-index']);
  expect(slashCommands.filter((name) => name.includes('savings'))).toEqual(['/skimline-savings']);
});
