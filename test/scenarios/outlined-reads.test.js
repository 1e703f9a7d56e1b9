import { describe, expect, test } from 'vitest';
import { CLIENT_VERSIONS, startClaude, subagent, tool, toolResultsOf } from '../support/client.js';
import { scratch } from '../support/scratch.js';
import { largeModule, NO_REFRESH } from '../views/large-files.js';

const OUTLINE = 'this is an outline of';

async function installed(options, files = { 'prices.py': largeModule() }) {
  const repo = scratch(files);
  expect(repo.cli(['install'], NO_REFRESH).status).toBe(0);
  const file_path = repo.path('prices.py');
  const claude = await startClaude(repo, { ...NO_REFRESH, ...options(repo) });
  return { repo, claude, file_path, read: (range) => tool('Read', { file_path, ...range }) };
}

describe.each(CLIENT_VERSIONS)('on the %s client', (version) => {
  // This model must have read a file before the client lets it edit.
  const options = () => ({ version, model: 'claude-sonnet-4-5' });

  test('Edit works after an outline and a ranged Read, on the real path and without an error', async () => {
    const { repo, claude, file_path, read } = await installed(options);
    const edit = (name) =>
      tool('Edit', { file_path, old_string: `"${name}-3"`, new_string: `"${name}-new"` });
    const { toolResults } = await claude.send('Fix round_refund', [
      read(),
      edit('round_refund'),
      read({ offset: 401, limit: 20 }),
      edit('step_20'),
    ]);
    expect(toolResults.map(({ isError }) => isError)).toEqual([false, false, false, false]);
    expect(toolResults[0].text).toContain('601|def round_refund(amount):');
    expect(toolResults[0].text).not.toContain('step_20-3');
    expect(toolResults[2].text).toContain('step_20-3');
    expect(repo.read('prices.py').match(/-new"/g)).toHaveLength(2);
  });

  test('asking again gives real content, although the client may hold the file as unchanged', async () => {
    const { claude, read } = await installed(options);
    const { toolResults } = await claude.send('Look', [read(), read()]);
    expect(toolResults[0].text).toContain(OUTLINE);
    expect(toolResults[1].text).toMatch(/\b405[\t→].*step_20-2/);
    expect(toolResults[1].text).toContain('step_49-15');
  });

  test('what was sent once is sent the same ever after, so the prompt cache holds', async () => {
    const { claude, read } = await installed(options);
    await claude.send('Fix round_refund', [read(), read({ offset: 401, limit: 20 })]);
    await claude.send('Now step_7', [read()]);
    const sent = claude.requests.filter(({ thread }) => thread === 'main').map(toolResultsOf);
    expect(sent.at(-1)[0].text).toContain(OUTLINE);
    for (const results of sent) expect(sent.at(-1).slice(0, results.length)).toEqual(results);
  });

  test('a file over 256 KB gives an outline, and then its first page', async () => {
    const { claude, read } = await installed(options, { 'prices.py': largeModule(400) });
    const { toolResults } = await claude.send('Fix round_refund', [read(), read()]);
    expect(toolResults.map(({ isError }) => isError)).toEqual([false, false]);
    expect(toolResults[0].text).toContain('7981-7999');
    expect(toolResults[0].text).toContain('601|def round_refund(amount):');
    expect(toolResults[1].text).toMatch(/\b405[\t→].*step_20-2/);
  });
});

test('Write and a redirection are each stopped once after an outline, also across a compaction', async () => {
  const { repo, claude, file_path, read } = await installed(() => ({}));
  const write = tool('Write', { file_path, content: 'x = 1\n' });
  const redirect = tool('Bash', { command: 'printf x > prices.py' });
  const isStopped = ({ text }) => text.includes('shown only as an outline');
  const first = await claude.send('Rewrite it', [read(), write]);
  expect(first.toolResults.map(isStopped)).toEqual([false, true]);

  await claude.send('/compact');
  expect((await claude.send('Look', [read()])).toolResults[0].text).toContain(OUTLINE);
  await claude.send('/compact');
  expect((await claude.send('Rewrite it', [redirect])).toolResults.map(isStopped)).toEqual([true]);
  expect(repo.read('prices.py')).toBe(largeModule());

  await claude.send('Go on', [redirect]);
  expect(repo.read('prices.py')).toBe('x');
});

test('a subagent has its own outline, and gets the text with built-in tools alone', async () => {
  const { claude, read } = await installed(() => ({}));
  const task = 'Study the prices';
  const turn = await claude.send('Look', [read(), subagent(task, [read(), read(), 'Seen.'])]);
  const own = toolResultsOf(turn.requests.findLast(({ thread }) => thread === task));
  expect([turn.toolResults[0], ...own].map(({ text }) => text.includes(OUTLINE))).toEqual([
    true,
    true,
    false,
  ]);
});

test('cat gives an outline, and Read does from another folder', async () => {
  const files = { 'prices.py': largeModule(), 'copy.py': largeModule(), 'docs/a.md': '# A\n' };
  const { claude, read } = await installed(
    (repo) => ({ cwd: repo.path('docs'), args: ['--add-dir', repo.root] }),
    files,
  );
  const { toolResults } = await claude.send('Look', [read(), tool('Bash', { command: 'cat ../copy.py' })]);
  expect(toolResults.map(({ text }) => text.includes(OUTLINE))).toEqual([true, true]);
  expect(toolResults[1].text).not.toContain('persisted-output');
});

test('a command that fails in the same way three times is noted once, and not when an edit lies between', async () => {
  const { repo, claude } = await installed(() => ({}), {
    'check.sh': 'echo "1 failed in $(date +%N) ms"; exit 1\n',
  });
  const check = tool('Bash', { command: 'sh check.sh' });
  const write = tool('Write', { file_path: repo.path('a.txt'), content: 'a' });
  const notes = ({ sent }) => sent.match(/failed three times/g)?.length ?? 0;
  expect(notes(await claude.send('Check', [check, check, write, check]))).toBe(0);
  expect(notes(await claude.send('Again', [check, check, check, check, check, check]))).toBe(1);
});
