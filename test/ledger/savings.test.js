import { execFile } from 'node:child_process';
import { appendFileSync, copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { loadConversation } from '../../lib/host/conversation.ts';
import { dist, scratch } from '../support/scratch.js';
import { stateText } from '../support/state.js';
import { transcript } from '../support/transcript.js';

const ledgerOf = (repo) => join(repo.stateDir, 'ledger/session-1.jsonl');
const usage = { read: 1000, write: 200, hour: 100, input: 10, output: 50 };

test('a message counts once, by its final record, across forks and subagent files', () => {
  const repo = scratch();
  const parent = transcript(repo)
    .prompt('Go')
    .answer('a', { ...usage, output: 1 }, 'm1')
    .answer('b', usage, 'm1');
  const nested = {
    type: 'assistant',
    message: { id: 'm2', model: 'claude-opus-4-6', usage: { output_tokens: 1 } },
  };
  parent.entry({ type: 'progress', data: { type: 'agent_progress', agentId: 'x', message: nested } });
  transcript(repo, { agent: 'x' }).answer('c', usage, 'm2');
  const fork = transcript(repo, { session: 'fork' });
  copyFileSync(parent.path, fork.path);
  fork.prompt('More').answer('d', usage);

  const savings = repo.json(['savings']);
  expect(savings).toMatchObject({
    requests: 3,
    usage: { output: 150, cacheWrite: 900, cacheWrite1h: 300 },
    subagentUsage: { output: 50 },
  });
  expect(savings.costUsd).toBeCloseTo((3 * (1000 * 0.5 + 200 * 6.25 + 100 * 10 + 10 * 5 + 50 * 25)) / 1e6, 9);
  expect(repo.json(['savings'])).toEqual(savings);
  expect(repo.json(['replay']).usage).toEqual(savings.usage);
  fork.answer('e', usage);
  expect(repo.json(['savings']).requests).toBe(4);
});

test('an unknown model is unpriced, not free, until the settings give its price', () => {
  const repo = scratch();
  transcript(repo, { model: 'gpt-7' }).prompt('Go').answer('Done', { input: 1e6, output: 0 });
  expect(repo.cli(['savings']).stdout).toMatch(/1\.0M +unpriced[^]*Unpriced.*gpt-7/);
  repo.write({ 'skimline.json': '{"prices":{"models":{"gpt-7":{"input":2,"output":8}}}}' });
  expect(repo.json(['savings']).costUsd).toBeCloseTo(2, 9);
});

test('the ledger holds no prompt or code, and outlives the transcript and a torn write', () => {
  const repo = scratch({ 'cart.py': 'def quokka(): pass\n' });
  const talk = transcript(repo).prompt('Find the wombat').read('cart.py', { usage });
  talk.tool('Bash', { command: 'grep -r numbat .' }, 'none', { usage }).stop({}, { SKIMLINE_CAPTURE: '0' });
  appendFileSync(ledgerOf(repo), '{"v":2,"kind":"request","at":1,"usage":{}}\n{"v":1,"kind":"requ');
  talk.answer('Done', usage).stop({}, { SKIMLINE_CAPTURE: '0' });
  expect(stateText(repo)).not.toMatch(/quokka|wombat|numbat/);
  rmSync(talk.path);
  const expected = { requests: 3, activeConversations: 1, mostRead: [{ path: 'cart.py', reads: 1 }] };
  expect(repo.json(['savings'])).toMatchObject(expected);
  expect(repo.json(['savings', '--all'], { cwd: repo.home })).toMatchObject(expected);
});

test('Stop tells later hooks which files are open, also through Bash, and how large the context is', () => {
  const repo = scratch({ 'a.py': '', 'src/b.py': '', 'old.py': '' });
  const talk = transcript(repo).prompt('Go').read('old.py').compact().read('a.py');
  talk.tool('Bash', { command: 'cd src && sed -n 1,9p b.py' }, '', { usage }).stop();
  const conversation = loadConversation(repo, talk.payload);
  expect(conversation.all('opened')).toMatchObject([{ paths: ['a.py', 'src/b.py'] }]);
  expect(conversation.all('usage')).toMatchObject([{ model: 'claude-opus-4-6', contextTokens: 1310 }]);
});

test('Stop hooks that run at once count nothing twice', async () => {
  const repo = scratch();
  const talk = transcript(repo).prompt('Go').answer('Done', usage);
  const stop = () =>
    new Promise((done) => {
      const child = execFile(
        process.execPath,
        [join(dist, 'hook-stop.cjs')],
        { env: { ...repo.env, SKIMLINE_INDEX: '0' } },
        done,
      );
      child.stdin.end(JSON.stringify({ ...talk.payload, hook_event_name: 'Stop' }));
    });
  await Promise.all(Array.from({ length: 6 }, stop));
  rmSync(talk.path);
  expect(repo.json(['savings']).requests).toBe(1);
  expect(repo.json(['timeline']).conversations).toMatchObject([{ turns: 1 }]);
});

test('a large backlog is worked off in the background', async () => {
  const repo = scratch();
  const talk = transcript(repo).prompt('Go');
  for (let count = 0; count < 50; count++)
    talk.tool('Bash', { command: 'make' }, 'x'.repeat(30_000), { usage });
  talk.stop();
  await vi.waitFor(() => expect(loadConversation(repo, talk.payload).all('usage')).toHaveLength(1), 30_000);
  expect(readFileSync(ledgerOf(repo), 'utf8').match(/"kind":"result"/g)).toHaveLength(50);
});

test('a repository has the conversations of its worktrees and subfolders, not those of a namesake', () => {
  const repo = scratch({ 'api/a.py': '' });
  repo.git('worktree', 'add', '-q', '../elsewhere');
  for (const [session, cwd] of [
    ['a', repo.path('api')],
    ['b', join(repo.base, 'elsewhere')],
    ['c', `${repo.root}-api`],
  ])
    transcript(repo, { session, cwd }).prompt('Go').answer('Done', usage);
  expect(repo.json(['savings']).conversations).toBe(2);
  expect(repo.json(['savings', '--all']).conversations).toBe(3);
});

test('--since and --csv go by days, and bad options are named', () => {
  const repo = scratch();
  transcript(repo, { at: Date.parse('2026-03-01T12:00Z') })
    .answer('a', usage)
    .pause(48 * 60)
    .answer('b', usage);
  const csv = repo.cli(['savings', '--csv', '--since', '2026-03-02'], { env: { TZ: 'UTC' } }).stdout;
  expect(csv.trim().split('\n').slice(1)).toEqual(['2026-03-03,1,10,50,1000,300,0.0040,0,0.0000,0']);
  expect(repo.cli(['savings', '--since', '2026-02-30'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('2026-02-30'),
  });
});

test('conversations without a transcript are summed up once, and no later change goes unseen', () => {
  const repo = scratch();
  const talkOn = (session, day) => transcript(repo, { session, at: Date.parse(`2026-03-0${day}T12:00Z`) });
  const [first, second, parent] = [1, 3, 5].map((day) =>
    talkOn(`day-${day}`, day).prompt('Go').answer('a', usage).stop(),
  );
  const [fork, backup] = [talkOn('fork', 6), readFileSync(first.path)];
  copyFileSync(parent.path, fork.path);
  fork.answer('b', usage);
  for (const { path } of [first, second, parent]) rmSync(path);
  const requests = (...args) => repo.json(['savings', ...args], { env: { TZ: 'UTC' } }).requests;

  expect([requests(), requests('--since', '2026-03-02'), requests('--since', '2026-03-04')]).toEqual([
    4, 3, 2,
  ]);
  fork.answer('c', usage);
  expect(requests()).toBe(5);
  writeFileSync(join(dirname(first.path), 'fork-from-a-backup.jsonl'), backup);
  expect(requests()).toBe(5);
  rmSync(join(repo.stateDir, 'ledger/day-3.jsonl'));
  expect(requests()).toBe(4);
});

test('a conversation that is held out gets nothing, and is reported as too little data', () => {
  const repo = scratch({ 'skimline.json': '{"holdout":{"share":1}}' });
  repo.cli(['remember', 'Prices are stored in cents']);
  const ask = () =>
    repo.hook(
      'UserPromptSubmit',
      { prompt: 'Are prices stored in cents?' },
      { env: { SKIMLINE_INDEX: '0' } },
    );
  expect(ask()).toBeUndefined();
  transcript(repo).prompt('Go').answer('Done', usage).stop();
  expect(repo.cli(['savings']).stdout).toContain('0 with Skimline and 1 without: too little data');
  repo.write({ 'skimline.json': '{}' });
  expect(ask().hookSpecificOutput.additionalContext).toContain('cents');
});
