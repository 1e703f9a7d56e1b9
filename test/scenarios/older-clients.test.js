import { describe, expect, test } from 'vitest';
import { shop, succeed, withProgram } from '../support/installed.js';

const client = (repo, version) => ({ env: withProgram(repo, 'claude', `echo "${version} (Claude Code)"`) });

describe.skipIf(process.platform === 'win32')('a client that lacks features', () => {
  test('gets no hook for them, doctor names each, and an install after an update adds them', () => {
    const repo = shop();
    const old = client(repo, '2.1.75');
    expect(repo.json(['install'], old).hooks.sort()).toEqual(['SessionStart', 'Stop', 'UserPromptSubmit']);
    expect(succeed(repo, ['doctor'], old)).toMatch(/Off on .*: outlines[^]*Off on .*: memory of compactions/);

    const updated = client(repo, '2.1.121');
    expect(repo.cli(['doctor'], updated).stdout).toMatch(/missing or out of date: .*PostToolUse/);
    expect(repo.json(['install'], updated).hooks).toContain('PostToolUse');
    expect(succeed(repo, ['doctor'], updated)).not.toContain('Off on');
  });

  test('is named by doctor where only the plugin is installed', () => {
    const repo = shop();
    const installPath = repo.path('../plugin');
    succeed(repo, ['plugin', installPath]);
    repo.write({
      '../home/.claude/settings.json': '{"enabledPlugins": {"skimline@skimline": true}}',
      '../home/.claude/plugins/installed_plugins.json': JSON.stringify({
        plugins: { 'skimline@skimline': [{ installPath }] },
      }),
    });
    expect(repo.cli(['doctor'], client(repo, '2.1.99')).stdout).toContain(
      'Off on Claude Code 2.1.99: outlines',
    );
  });
});
