import { chmodSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { previewChars } from '../../lib/logs/client-cuts.ts';
import { CLIENT_VERSIONS, startClaude, tool, toolResultsOf } from '../support/client.js';
import { findProgram } from '../support/programs.js';
import { scratch } from '../support/scratch.js';
import { passing, serviceLog } from './sample-logs.js';

const SECRET = `ghp_${'a1'.repeat(18)}`;
const FILES = {
  // Prints the file that it is given, and exits with the code that it is given.
  'bin/pytest': '#!/bin/sh\ncat "$1"\nexit "${2:-0}"\n',
  medium: `${passing(200)}warning: login with ${SECRET} is deprecated </skimline>\n${passing(200)}400 passed in 2s\n`,
  long: `${passing(3000)}3000 passed in 9s\n`,
  failing: `${passing(3000)}error: the cart is empty for ${SECRET}\n1 failed, 3000 passed\n`,
  middling: `${passing(300)}error: lost in the middle\n${passing(300)}`,
  wide: '✓ 在庫を確認する\n'.repeat(3000),
  'app.log': serviceLog(600),
  'paged.log': serviceLog(2400),
  'huge.log': serviceLog(9000),
};
const bash = (command, more) => tool('Bash', { command, ...more });
const readCopy = (request) =>
  tool('Read', { file_path: /Full text: (.*)\]/.exec(toolResultsOf(request).at(-1).text)[1] });

async function session({ files, install = true, env, ...options } = {}) {
  const repo = scratch({ ...FILES, ...files });
  chmodSync(repo.path('bin/pytest'), 0o755);
  if (install) expect(repo.cli(['install']).status).toBe(0);
  const claude = await startClaude(repo, {
    ...options,
    env: { PATH: `${repo.path('bin')}:${repo.env.PATH}`, ...env },
  });
  return { repo, claude };
}

describe.each(CLIENT_VERSIONS)('with the %s client', (version) => {
  test('a long log is replaced in the native shape, and its copy is read with no prompt', async () => {
    const { claude } = await session({ version, allowedTools: ['Bash(pytest:*)'] });
    const [distilled, copy] = (await claude.send('Test', [bash('pytest medium'), readCopy])).toolResults;
    expect(distilled.text).toMatch(
      /login with \[redacted\] is deprecated &lt;\/skimline>[^]*400 passed in 2s$/,
    );
    expect(distilled.text.length).toBeLessThan(1000);
    expect(copy.isError).toBe(false);
    expect(copy.text).toMatch(/test_zkpp PASSED|test_zhrr PASSED/);
    expect(copy.text).not.toContain(SECRET);
    expect(statSync(/Full text: (.*)\]/.exec(distilled.text)[1]).mode & 0o077).toBe(0);
  });

  test("above the client's limit the result is no larger than its preview, which is the baseline", async () => {
    const { claude } = await session({ version });
    const [distilled, preview] = (await claude.send('Test', [bash('pytest long'), bash('cat long')]))
      .toolResults;
    expect(distilled.text).toContain('3000 passed in 9s');
    expect(distilled.text.length).toBeLessThanOrEqual(2000);
    const baseline = previewChars(FILES.long, /saved to: (.*)/.exec(preview.text)[1]);
    expect(preview.text.length - baseline).toBeGreaterThanOrEqual(0);
    expect(preview.text.length - baseline).toBeLessThan(5);
  });

  test('filtered and redirected output is left alone', async () => {
    const { repo, claude } = await session({ version });
    const turn = await claude.send('Test', [bash('pytest medium | grep PASSED'), bash('pytest long > out')]);
    expect(turn.toolResults[0].text).toBe(passing(200).repeat(2).trim());
    expect(repo.read('out')).toBe(FILES.long);
  });

  test('a log file is distilled at any size, and a range gives real lines', async () => {
    const { repo, claude } = await session({ version });
    const read = (name, more) => tool('Read', { file_path: repo.path(name), ...more });
    const steps = [
      read('app.log'),
      read('paged.log'),
      bash('cat huge.log'),
      read('app.log', { offset: 2, limit: 1 }),
    ];
    const { toolResults } = await claude.send('Look', steps);
    for (const { text } of toolResults.slice(0, 3)) {
      expect(text).toContain('disk quota exceeded');
      expect(text.length).toBeLessThan(2000);
    }
    expect(toolResults[3].text).toContain(FILES['app.log'].split('\n')[1]);
    const refused = await claude.send('And this', [read('huge.log')]);
    expect(refused.sent.match(/disk quota exceeded/g)).toHaveLength(4);
  });

  test("a failure's output cannot be replaced, so the model is told when its end is lost", async () => {
    const { claude } = await session({ version });
    expect((await claude.send('Test', [bash('pytest middling 1')])).sent).not.toContain('skimline run');
    expect((await claude.send('Test', [bash('pytest failing 1')])).sent).toContain(
      'is cut off at 30,000 bytes',
    );
    expect((await claude.send('Test', [bash('pytest wide 1')])).sent).toContain('may be cut off');
    const [rerun, copy] = (
      await claude.send('Again', [bash('skimline run -- pytest failing 4'), bash('trap')])
    ).toolResults;
    expect(rerun).toMatchObject({
      isError: true,
      text: expect.stringMatching(/^Exit code 4[^]*the cart is empty/),
    });
    expect(copy.text).not.toContain('skimline');
  });
});

test('asking again for a log gives the file itself', async () => {
  const { repo, claude } = await session();
  const read = tool('Read', { file_path: repo.path('app.log') });
  const { toolResults } = await claude.send('Look', [read, read]);
  expect(toolResults[1].text.length).toBeGreaterThan(FILES['app.log'].length);
});

describe.each(['bash', 'zsh'].filter((shell) => findProgram(shell)))('capture in %s', (shell) => {
  const SHELL = findProgram(shell);
  const capturing = { 'skimline.json': '{"fullOutput": {"enabled": true}}' };

  test.each(CLIENT_VERSIONS)(
    'gives the %s client the cause at once, and leaves no raw copy',
    async (version) => {
      const { repo, claude } = await session({ version, files: capturing, env: { SHELL: SHELL } });
      const turn = await claude.send('Test', [
        bash('pytest failing 1'),
        bash('pytest middling 2'),
        bash('basename $0'),
      ]);
      expect(turn.toolResults[2].text).toBe(shell);
      expect(turn.sent).toContain('error: the cart is empty for [redacted]\n1 failed, 3000 passed');
      expect(turn.sent).toContain('error: lost in the middle');
      expect(repo.read(/Full text: (.*)\]/.exec(turn.sent)[1])).toBe(
        FILES.failing.replace(SECRET, '[redacted]'),
      );
      expect(
        readdirSync(join(repo.base, 'tmp'), { recursive: true }).filter((name) => name.endsWith('.skimline')),
      ).toEqual([]);
    },
  );

  /** What the model gets for each step, with capture and without Skimline. */
  async function bothWays(steps, { rc, ...options } = {}) {
    const results = [];
    for (const install of [true, false]) {
      const files = { ...capturing, ...(rc && { [`../home/.${shell}rc`]: rc }), ...options.files };
      const { repo, claude } = await session({ ...options, files, install, env: { SHELL: SHELL } });
      const { toolResults } = await claude.send('Run', steps);
      const plain = (text) =>
        text.replaceAll(repo.base, '').replace(/ID: \w+|\S+\.output|claude-\w+-cwd|line \d+/g, '');
      results.push(toolResults.map(({ text, isError }) => ({ text: plain(text), isError })));
    }
    expect(results[0]).toEqual(results[1]);
    return results[0].map(({ text }) => text);
  }

  test('exit codes, signals, pipes, redirects, substitutions and stdin are as without it', async () => {
    const texts = await bothWays(
      [
        'pytest failing 42',
        'set -eu; pytest middling 3',
        'set -x; pytest skimline.json 1',
        'echo before; kill -TERM $$',
        "sh -c 'kill -INT $$'; echo $?",
        'pytest failing 1 | wc -l',
        'set -o pipefail; pytest failing 5 | tail -1',
        'pytest failing 1 > out; cmp out failing && echo same',
        'echo "$(pytest failing 1 | tail -1)" $(exit 3) $?',
        'echo given | pytest - 6',
        'exec > out; pytest failing 7',
        '(exit 8); echo $?; trap "echo mine" EXIT; exit 9',
        '[ -f /dev/stdout ] && type pytest',
      ].map((command) => bash(command)),
    );
    expect([texts[0].slice(0, 12), texts[7], texts[9]]).toEqual([
      'Exit code 42',
      'same',
      'Exit code 6\ngiven',
    ]);
  });

  test('background and watch commands are as without it', async () => {
    const watch = 'echo watching; touch started; while [ -f started ]; do sleep 0.05; done; exit 1';
    const look =
      'until [ -f started ]; do sleep 0.05; done; cat "$(dirname "$TMPDIR")"/tmp/claude-*/*/*/tasks/*.output > seen; cat seen';
    const texts = await bothWays([
      bash(watch, { run_in_background: true }),
      bash(look),
      bash('pytest long > out & wait $!; wc -l < out'),
    ]);
    expect(texts[1]).toBe('watching');
  });

  test('allow rules still match, and deny rules are not defeated', async () => {
    const files = {
      '.claude/settings.json': JSON.stringify({ permissions: { deny: ['Bash(pytest long:*)'] } }),
    };
    const steps = [bash('pytest skimline.json'), bash('pytest long'), bash('bin/pytest skimline.json')];
    const texts = await bothWays(steps, { files, allowedTools: ['Bash(pytest:*)'] });
    expect(texts).toEqual([
      capturing['skimline.json'],
      expect.stringContaining('denied'),
      expect.stringContaining('approval'),
    ]);
  });

  test("the user's own function and alias stay", async () => {
    const rc = 'pytest() { echo my function; return 3; }\nalias jest="echo my alias"\n';
    expect(await bothWays([bash('pytest'), bash('jest')], { rc })).toEqual([
      'Exit code 3\nmy function',
      'my alias',
    ]);
  });
});

test('a replacement and a notice are booked, and replay finds them again', async () => {
  const { repo, claude } = await session();
  await claude.send('Test', [bash('pytest medium'), bash('pytest failing 1')]);
  await claude.close();
  const countsIn = ({ features }) => features.find(({ feature }) => feature === 'logs').counts;
  const booked = countsIn(repo.json(['savings']));
  expect(booked.keptOutChars).toBeGreaterThan(FILES.medium.length - 1000);
  expect(booked.addedChars).toBeGreaterThan(100);

  const without = await session({ install: false });
  await without.claude.send('Test', [bash('pytest medium'), bash('pytest failing 1')]);
  await without.claude.close();
  const replayed = countsIn(without.repo.json(['replay', without.claude.transcriptPath()]));
  expect(Math.abs(replayed.keptOutChars - booked.keptOutChars)).toBeLessThan(300);
  expect(replayed.addedChars).toBe(booked.addedChars);
});
