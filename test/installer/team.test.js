import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeBinary, CLIENT_VERSIONS, startClaude, startModel, tool } from '../support/client.js';
import { fireInstalled, QUESTION, shop, succeed, timesAnswered } from '../support/installed.js';

const SHARED = '.claude/settings.json';

async function answers(repo, options) {
  const claude = await startClaude(repo, options);
  return timesAnswered((await claude.send(QUESTION)).sent);
}

function withPlugin(...flags) {
  const repo = shop();
  const folder = join(repo.base, 'our plugin');
  succeed(repo, ['plugin', folder, ...flags]);
  succeed(repo, ['index']);
  return { repo, folder };
}

describe('the plugin', () => {
  test('passes validation, installs from its marketplace, and works with nothing else installed', async () => {
    const { repo, folder } = withPlugin();
    const { env } = await startModel();
    for (const args of [
      ['validate', folder],
      ['validate', join(folder, '.claude-plugin/plugin.json')],
      ['marketplace', 'add', folder],
      ['install', 'skimline@skimline'],
    ]) {
      const { status, stdout, stderr } = repo.run(claudeBinary(), ['plugin', ...args], { env });
      expect(status, stdout + stderr).toBe(0);
    }

    const claude = await startClaude(repo);
    const turn = await claude.send(QUESTION, [tool('Bash', { command: 'skimline status' })]);
    expect(timesAnswered(turn.sent)).toBe(1);
    expect(turn.toolResults[0].text).toContain(repo.stateDir);
    for (const name of ['/savings', '/skimline:savings']) {
      expect(await claude.send(`${name} --help`)).toMatchObject({
        requests: [],
        shown: expect.stringContaining('Usage:'),
      });
    }
    expect(succeed(repo, ['doctor'])).toContain('UserPromptSubmit pointed to');
  });

  test.each(CLIENT_VERSIONS)(
    'does nothing twice beside a settings install, on the %s client',
    async (version) => {
      const { repo, folder } = withPlugin(...(version === 'old' ? ['--no-shell'] : []));
      const options = { version, args: ['--plugin-dir', folder] };
      succeed(repo, ['install']);
      expect(await answers(repo, options)).toBe(1);
      // Here the old client does not load the settings, so the plugin has to answer.
      expect(await answers(repo, { ...options, cwd: repo.path('users') })).toBe(1);
      succeed(repo, ['uninstall']);
      succeed(repo, ['install', '--shared']);
      expect(await answers(repo, options)).toBe(1);
    },
  );

  test("is written over an earlier one, but never into a folder of the user's", () => {
    const { repo, folder } = withPlugin();
    repo.write({ [join(folder, 'README.md')]: 'Mine.' });
    succeed(repo, ['plugin', folder]);
    expect(repo.read(join(folder, 'README.md'))).toBe('Mine.');
    expect(repo.cli(['plugin', 'billing'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('not empty'),
    });
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});

describe('a shared install', () => {
  test("names no path of this machine, answers once beside the user's own, and is silent without Skimline", async () => {
    const repo = shop();
    succeed(repo, ['install', '--shared']);
    expect(repo.git('status', '--porcelain', '-uall')).toBe(`?? ${SHARED}\n`);
    expect(repo.read(SHARED)).not.toContain(repo.base);
    expect(await answers(repo)).toBe(1);
    expect(succeed(repo, ['doctor'])).toContain('UserPromptSubmit pointed to');
    succeed(repo, ['install']);
    expect(await answers(repo)).toBe(1);

    const colleague = { settings: SHARED, env: { HOME: join(repo.base, 'colleague') } };
    expect(fireInstalled(repo, 'UserPromptSubmit', { prompt: QUESTION }, colleague)).toMatchObject({
      status: 0,
      stdout: '',
      stderr: '',
    });
  });

  test("keeps its committed files through one user's own install and uninstall", () => {
    const repo = shop();
    succeed(repo, [
      'install',
      '--shared',
      '--agent',
      'claude,cursor',
      '--explorer',
      '--instructions',
      '--no-index',
    ]);
    repo.commit('Share Skimline');
    succeed(repo, ['install', '--no-index']);
    succeed(repo, ['uninstall', '--purge']);
    expect(repo.git('status', '--porcelain')).toBe('');
    // As a colleague, who has no record of the first install.
    expect(repo.json(['install', '--shared', '--no-index']).files).toEqual([]);
    succeed(repo, ['uninstall', '--shared']);
    for (const path of ['.claude', '.cursor', 'CLAUDE.md'])
      expect(existsSync(repo.path(path)), path).toBe(false);
  });
});
