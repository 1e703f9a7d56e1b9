import { expect, test } from 'vitest';
import { liveSituation } from '../../lib/host/situation.ts';
import { transcriptAt } from '../../lib/host/transcript-files.ts';
import { replay } from '../../lib/ledger/replay/replay.ts';
import { openRepo } from '../../lib/repo/root.ts';
import { scratch } from '../support/scratch.js';
import { stateFiles } from '../support/state.js';
import { transcript } from '../support/transcript.js';

const big = Array.from({ length: 1000 }, (_, line) => `value_${String(line + 1).padStart(4, '0')} = 0`).join(
  '\n',
);
const usage = { read: 20_000, write: 100 };

function replayWith(repo, talk, run, tools = [{ name: 'Read' }]) {
  const situation = liveSituation(openRepo(repo.root, repo.env), repo.env, Date.now());
  return replay([transcriptAt(talk.path)], situation, {
    hooks: { PostToolUse: [[{ feature: 'f', tools, run }]] },
  });
}

const outline = (shown) => () => ({
  replacement: { output: {}, baselineChars: 1e6, sentChars: 900, path: 'big.py', shown },
  effect: () => expect.fail('A replay must have no effects'),
});

test('each later-edited region that was not shown costs a turn and a ranged read', async () => {
  const repo = scratch({ 'big.py': big });
  const talk = transcript(repo).prompt('Go').read('big.py', { usage });
  for (const line of ['0005', '0500', '0510', '0900'])
    talk.edit('big.py', `value_${line} = 0`, 'changed', { usage });
  const { features, netSavedUsd, netSavedRangeUsd } = await replayWith(repo, talk, outline([[1, 10]]));
  const sent = big.length + 3893;
  expect(features[0].counts).toMatchObject({
    uses: 1,
    keptOutChars: sent - 900,
    extraTurns: 2,
    followUpChars: 2 * 101 * 20,
  });
  expect(netSavedRangeUsd[0]).toBeLessThan(0);
  expect(netSavedRangeUsd[1]).toBe(netSavedUsd);
});

test('an outline of a file that is never edited is not assumed to have been enough', async () => {
  const repo = scratch({ 'big.py': big });
  const talk = transcript(repo).prompt('Go').read('big.py', { usage }).answer('Done', usage);
  const { features, netSavedUsd, netSavedRangeUsd } = await replayWith(repo, talk, outline([[1, 10]]));
  expect(features[0].counts.extraTurns).toBe(1);
  expect(netSavedRangeUsd[1]).toBeGreaterThan(netSavedUsd);
});

test('interventions see the files and facts that the transcript shows', async () => {
  const repo = scratch({ 'a.py': 'one\n' });
  const talk = transcript(repo)
    .prompt('Go')
    .edit('a.py', 'one', 'two', { usage })
    .prompt('Again')
    .tool('Bash', { command: 'ls' });
  const seen = [];
  const look = (_, { tree, conversation }) =>
    void seen.push(tree.read('a.py'), ...conversation.all('opened'), ...conversation.all('usage'));
  await replayWith(repo, talk, look, [{ name: 'Bash' }]);
  expect(seen).toMatchObject(['two\n', { paths: ['a.py'] }, { contextTokens: 20_100 }]);
});

test("the shortlist comes from the repository as it was, under another machine's root", () => {
  const repo = scratch();
  const commitAt = (date, files) => {
    repo.write(files);
    repo.git('add', '-A');
    Object.assign(repo.env, { GIT_COMMITTER_DATE: date });
    repo.git('commit', '-qm', 'Work');
  };
  const others = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [`src/m${n}.py`, `def part${n}():\n    return ${n}\n`]),
  );
  commitAt('2026-01-01T00:00Z', { ...others, 'src/tax.py': 'def round_vat_amount(x):\n    return x\n' });
  commitAt('2026-03-01T00:00Z', { 'src/refund.py': 'def issue_partial_refund(x):\n    return x\n' });
  const talk = transcript(repo, { cwd: '/home/dev/shop/src', at: Date.parse('2026-02-01') });
  for (const [symbol, file] of [
    ['round_vat_amount', 'tax.py'],
    ['issue_partial_refund', 'refund.py'],
  ]) {
    talk.prompt(`Fix the bug in ${symbol}`).tool('Bash', { command: `rg ${symbol}` }, file, { usage });
    talk.tool('Read', { file_path: `/home/dev/shop/src/${file}` }, '', { usage });
  }
  const report = repo.json(['replay', talk.path]);
  expect(report).toMatchObject({ shortlists: { searches: 2, held: 1 }, withoutHistory: 0 });
  expect(report.errors).toEqual({});
  expect(report.netSavedUsd).toBeLessThan(0);
  expect(stateFiles(repo)).toEqual([]);
});

test('missing and empty input is named', () => {
  const repo = scratch({ 'notes.txt': 'hello' });
  expect(repo.cli(['replay', 'nowhere'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nowhere'),
  });
  expect(repo.cli(['replay', 'notes.txt'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('notes.txt'),
  });
});
