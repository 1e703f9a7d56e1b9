import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { termOf } from '../../lib/index/words.ts';
import { scratch } from '../support/scratch.js';
import { stateFiles } from '../support/state.js';
import { transcript } from '../support/transcript.js';

const quiet = { env: { SKIMLINE_INDEX: '0' } };
const note = (id, text, more) => ({ v: 1, kind: 'note', id, at: 1, text, ...more });
const turn = (n, asked) => ({
  ...{ v: 1, kind: 'turn', id: `t${1000 + n}`, at: n, session: `talk-${n % 7}`, asked, answer: 'Done' },
  ...{ read: [], changed: [], commands: [] },
});
const FEW = [
  note('n-old', 'Invoice numbers restart yearly'),
  note('n-new', 'Invoice numbers never restart', { supersedes: 'n-old' }),
  ...Array.from({ length: 20 }, (_, n) => turn(n, `Number the invoice ${'again '.repeat(n)}`)),
];

function imported(memories) {
  const repo = scratch();
  const lines = [{ format: 'skimline-memory', v: 1 }, ...memories].map((each) => JSON.stringify(each));
  repo.write({ 'in.jsonl': lines.join('\n') });
  repo.cli(['memory', 'import', 'in.jsonl']);
  return repo;
}
const inMemory = (repo, name) => join(repo.stateDir, 'memory', name);
const idsFor = (repo, query) => repo.json(['recall', query]).memories.map(({ id }) => id);
const contextFor = (repo, prompt) =>
  repo.hook('UserPromptSubmit', { prompt, session_id: crypto.randomUUID() }, quiet)?.hookSpecificOutput
    .additionalContext;
const answers = (repo) => [
  ...[
    ['recall', 'invoice numbers'],
    ['timeline', '--limit', '3'],
    ['timeline', 'talk-3'],
  ].map((args) => repo.json(args)),
  contextFor(repo, 'Do invoice numbers restart yearly?'),
];
const isFiled = (repo, word) =>
  stateFiles(repo).some((path) =>
    readFileSync(path).includes(Buffer.from(Uint32Array.of(termOf(word)).buffer)),
  );

test.each([
  ['missing', (path) => rmSync(path)],
  ['cut short', (path) => truncateSync(path, 200)],
  ['of another version', (path) => writeFileSync(path, readFileSync(path).fill(9, 0, 1))],
])('an index that is %s changes no answer', (_, damage) => {
  const repo = imported(FEW);
  const before = answers(repo);
  expect(before[0].memories.map(({ id }) => id)).toEqual(['n-new', 't1000', 't1001', 't1002', 't1003']);
  expect(before[1].conversations.map(({ session }) => session)).toEqual(['talk-5', 'talk-4', 'talk-3']);
  for (const name of ['notes.index', 'turns.index']) damage(inMemory(repo, name));
  expect(answers(repo)).toEqual(before);
});

test('what is written after the index is found, and can supersede what is in it', () => {
  const repo = imported(FEW);
  const { id } = repo.json(['remember', 'Invoice numbers restart monthly', '--supersedes', 'n-new']);
  transcript(repo).prompt('Feed the quokka').stop();
  expect(idsFor(repo, 'invoice numbers restart')[0]).toBe(id);
  expect(contextFor(repo, 'Do invoice numbers restart?')).not.toMatch(/never|yearly/);
  expect(idsFor(repo, 'quokka')).toHaveLength(1);
});

test('a file that was edited by hand is read anew', () => {
  const repo = imported(FEW);
  const path = inMemory(repo, 'notes.jsonl');
  writeFileSync(path, `${JSON.stringify(note('n-hand', 'Wombats dig'))}\r\n${readFileSync(path, 'utf8')}`);
  expect(idsFor(repo, 'wombat yearly').sort()).toEqual(['n-hand', 'n-old']);
});

test('recall and the prompt hook find one note among thousands, also by a start or a slip', () => {
  const others = Array.from({ length: 4000 }, (_, n) => note(`n${n}`, `The webhook of tenant${n} is slow`));
  const repo = imported([note('ours', 'Retries of the café webhook back off exponentially'), ...others]);
  for (const query of ['cafe webhook retry', 'expo', 'epxonentially'])
    expect(idsFor(repo, query)[0]).toBe('ours');
  expect(contextFor(repo, 'Should the cafe webhook retry?')).toContain('back off');
});

test('forget leaves no hash of a word, in an index or a draft, and the rest is indexed again', async () => {
  const many = Array.from({ length: 200 }, (_, n) =>
    turn(n, n === 5 ? 'Feed the quokka' : 'Feed the wombat'),
  );
  const repo = imported(many);
  const index = inMemory(repo, 'turns.index');
  writeFileSync(`${index}.draft`, readFileSync(index));
  expect(isFiled(repo, 'quokka')).toBe(true);
  repo.cli(['forget', 't1005']);
  await vi.waitFor(() => expect(existsSync(index)).toBe(true), 30_000);
  expect([isFiled(repo, 'quokka'), isFiled(repo, 'wombat')]).toEqual([false, true]);
});

test('an expired day leaves the index too', async () => {
  const repo = imported([turn(1, 'Feed the quokka')]);
  rmSync(inMemory(repo, join('turns', readdirSync(inMemory(repo, 'turns'))[0])));
  expect(idsFor(repo, 'quokka')).toEqual([]);
  await vi.waitFor(() => expect(existsSync(inMemory(repo, 'turns.index'))).toBe(false), 30_000);
});
