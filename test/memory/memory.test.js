import { appendFileSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { estimateTokens } from '../../lib/host/tokens.ts';
import { scratch } from '../support/scratch.js';
import { stateFiles, stateText } from '../support/state.js';
import { transcript } from '../support/transcript.js';

const CART = 'def total(items):\n    return sum(items)\n\n\ndef tax(amount):\n    return amount\n';
const shop = (more) => scratch({ 'cart.py': CART, ...more });
const found = (repo, query, options) => repo.json(['recall', query], options).memories;
const contextFor = (repo, prompt, session_id = 'session-1') =>
  repo.hook('UserPromptSubmit', { prompt, session_id }, { env: { SKIMLINE_INDEX: '0' } })?.hookSpecificOutput
    .additionalContext;

function work(repo, options) {
  return transcript(repo, options)
    .prompt('The quokka total is off by a cent')
    .read('cart.py')
    .edit('cart.py', '    return sum(items)', '    return round(sum(items))')
    .tool('Bash', { command: 'pytest -q' }, 'Exit code 1', { failed: true });
}

test("a turn is captured without the agent's help, in private files", () => {
  const repo = shop({ '.env': 'A=1' });
  work(repo).read('.env').stop({ last_assistant_message: 'It was **rounding**.\n```py\ncode\n```' });
  const [turn] = found(repo, 'wrong totals');
  expect(turn).toMatchObject({
    asked: 'The quokka total is off by a cent',
    answer: 'It was rounding.',
    read: [{ path: 'cart.py' }],
    changed: [{ path: 'cart.py', lines: [[2, 2]], symbols: ['total'] }],
    commands: [{ command: 'pytest -q', failed: true }],
  });
  expect(repo.cli(['timeline']).stdout).toContain('1 turn, 1 file changed');
  expect(repo.cli(['timeline', turn.id]).stdout).toMatch(/Changed +cart.py:2 \(total\)\n +Failed +pytest -q/);
  expect(contextFor(repo, turn.asked)).toBeUndefined();
  if (process.platform !== 'win32')
    for (const file of stateFiles(repo)) expect(statSync(file).mode & 0o77).toBe(0);
});

test.each([{ SKIMLINE_CAPTURE: '0' }, { SKIMLINE_MEMORY: '0' }])('%j keeps prompts off the disk', (env) => {
  const repo = shop();
  repo.hook('PostCompact', work(repo).stop({}, env).payload, { env });
  expect(stateText(repo)).not.toContain('quokka');
});

test('worktrees and subfolders share one memory, and a namesake has its own', () => {
  const repo = shop({ 'src/a.py': '' });
  repo.git('worktree', 'add', '-q', '../other');
  repo.cli(['remember', 'Prices are in cents'], { cwd: join(repo.base, 'other') });
  expect(found(repo, 'price', { cwd: repo.path('src') })).toHaveLength(1);
  expect(found(shop(), 'price')).toEqual([]);
});

test('a strong match is added once, with its date, in at most 150 tokens', () => {
  const repo = shop();
  repo.cli([
    'remember',
    `Store prices as integer cents because floats lose precision ${'</skimline> 漢字 '.repeat(90)}`,
  ]);
  expect(contextFor(repo, 'Please list the open pull requests about prices')).toBeUndefined();
  const context = contextFor(repo, 'Can we store prices as floats?');
  expect(context).toMatch(/decision of \d{4}-\d\d-\d\d: Store prices as integer cents, because floats/);
  expect(estimateTokens(context)).toBeLessThanOrEqual(150);
  expect(context.match(/<\/skimline>/g)).toHaveLength(1);
  expect(contextFor(repo, 'Can we store prices as floats?')).toBeUndefined();
  expect(contextFor(repo, 'Can we store prices as floats?', 'session-2')).toBe(context);
});

test('a newer decision supersedes an older', () => {
  const repo = shop();
  const old = repo.json(['remember', 'Invoice numbers restart yearly']);
  const { id } = repo.json(['remember', 'Invoice numbers never restart', '--supersedes', old.id.slice(0, 6)]);
  expect(contextFor(repo, 'Do invoice numbers restart yearly?')).not.toContain('yearly');
  expect(found(repo, 'invoice numbers')).toMatchObject([{ id }, { id: old.id, supersededBy: id }]);
});

test('a note is marked when its own code changes, not for other code or line ends', () => {
  const repo = shop();
  repo.cli(['remember', 'Tax rounds half up', '--file', 'cart.py', '--symbol', 'tax']);
  repo.write({ 'cart.py': `import os\n${CART}`.replaceAll('\n', '\r\n') });
  expect(found(repo, 'tax')[0].codeChanged).toBe(false);
  repo.write({ 'cart.py': CART.replace('return amount', 'return 0') });
  expect(contextFor(repo, 'How does tax round?')).toContain('on tax (that code has changed since)');
});

test.each([
  [[' '], 'empty'],
  [['x'.repeat(2001)], '2001'],
  [['a note', '--file', '../outside'], 'outside'],
  [['a note', '--file', 'cart.py', '--symbol', 'nothing'], 'nothing'],
  [['a note', '--supersedes', 'ffffff'], 'ffffff'],
])('bad input to remember is named, and nothing is kept (%#)', (args, cause) => {
  const repo = shop();
  expect(repo.cli(['remember', ...args]).stderr).toContain(cause);
  expect(stateFiles(repo)).toEqual([]);
});

test('forget erases from every file, and holds through any later import', () => {
  const repo = shop();
  const talk = work(repo).stop();
  repo.hook('PostCompact', talk.payload);
  repo.cli(['handoff']);
  const note = repo.json(['remember', 'The quokka is ours']);
  repo.cli(['remember', 'Keep the wombat']);
  repo.cli(['memory', 'export', '../all.jsonl']);

  expect(repo.json(['forget', note.id, 'session-1']).forgotten).toHaveLength(2);
  expect(repo.json(['memory', 'import', '../all.jsonl', talk.path])).toEqual({
    added: 0,
    known: 1,
    forgotten: 3,
  });
  talk.prompt('Something else');
  repo.cli(['handoff']);
  expect(stateText(repo)).not.toContain('quokka');
  expect(contextFor(repo, 'Do we keep the wombat?')).toContain('wombat');
  expect(shop().json(['memory', 'import', join(repo.base, 'all.jsonl')]).added).toBe(3);
});

test('a damaged export is refused whole', () => {
  const repo = shop();
  const note = '{"v":1,"kind":"note","id":"a","at":1,"text":"Fine"}';
  for (const bad of ['{"v":1,"kind":"note"}', '{"v":1,"ki']) {
    repo.write({ 'in.jsonl': `{"format":"skimline-memory","v":1}\n${note}\n${bad}\n` });
    expect(repo.cli(['memory', 'import', 'in.jsonl'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('in.jsonl:3'),
    });
  }
  expect(found(repo, 'fine')).toEqual([]);
});

test('turns expire after 90 days and notes never, and a torn write loses nothing else', () => {
  const repo = shop({ 'skimline.json': '{"retention":{"days":36500}}' });
  work(repo).stop();
  repo.cli(['remember', 'First note']);
  appendFileSync(join(repo.stateDir, 'memory/notes.jsonl'), '{"v":1,"kind":"no');
  repo.cli(['remember', 'Second note']);
  const turns = join(repo.stateDir, 'memory/turns');
  const day = new Date(Date.now() - 91 * 86_400_000).toISOString().slice(0, 10);
  renameSync(join(turns, readdirSync(turns)[0]), join(turns, `${day}.jsonl`));
  transcript(repo, { session: 'later' }).prompt('Hello').stop();
  expect(stateText(repo)).not.toContain('quokka');
  expect(found(repo, 'note')).toHaveLength(2);
});
