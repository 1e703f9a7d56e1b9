import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.js';
import { transcript } from '../support/transcript.js';

function idle(repo, minutes, tier = 'write', tokens = 100_000) {
  return transcript(repo, { at: Date.now() - minutes * 60_000 - 3000 })
    .prompt('Go')
    .answer('a', { [tier]: 20_000 })
    .answer('b', { read: 20_000, [tier]: tokens - 20_100 });
}
const ask = (repo, talk, env) =>
  repo.hook(
    'UserPromptSubmit',
    { ...talk.payload, prompt: 'and the tax?' },
    { env: { SKIMLINE_INDEX: '0', ...env } },
  );

test('a prompt into an idle conversation announces the rewrite, to the user alone', () => {
  const repo = scratch();
  const reply = ask(repo, idle(repo, 20).stop());
  expect(Object.keys(reply)).toEqual(['systemMessage']);
  expect(reply.systemMessage).toMatch(
    /lasts 5 min.*20 min ago.*100k tokens.*\$0\.63.*\/handoff and \/clear.*\$0\.19/,
  );
});

test.each([
  ['a warm cache', (repo) => idle(repo, 2)],
  ['a cache that lasts an hour', (repo) => idle(repo, 20, 'hour')],
  ['a small context', (repo) => idle(repo, 20, 'write', 25_000)],
  ['a compacted context', (repo) => idle(repo, 20).compact()],
])('%s gets no notice', (_, setUp) => {
  const repo = scratch();
  expect(ask(repo, setUp(repo))).toBeUndefined();
});

test('holding keeps the text, happens once, and never in a headless run', () => {
  const repo = scratch({ 'skimline.json': '{"advice":{"hold":true}}' });
  const talk = idle(repo, 90, 'hour');
  expect(Object.keys(ask(repo, talk, { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' }))).toEqual(['systemMessage']);
  const terminal = { CLAUDE_CODE_ENTRYPOINT: 'cli' };
  expect(ask(repo, talk, terminal)).toMatchObject({
    decision: 'block',
    reason: expect.stringMatching(/\$1\.00[^]*and the tax\?$/),
  });
  expect(ask(repo, talk, terminal)).toBeUndefined();
});

test("the status line follows the user's own, and survives bad input", () => {
  const repo = scratch();
  const input = JSON.stringify(idle(repo, 20, 'hour').payload);
  const own = `"${process.execPath}" -p "JSON.parse(fs.readFileSync(0)).session_id"`;
  expect(repo.cli(['statusline', '--with', own], { input }).stdout).toBe(
    'session-1\nSkimline · context 100k · next turn $0.050 · cache cold in 40 min\n',
  );
  expect(repo.cli(['statusline'], { input: '{' })).toMatchObject({ status: 0, stdout: 'Skimline\n' });
});
