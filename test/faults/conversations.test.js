import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { shop } from '../support/shop.js';
import { transcript } from '../support/transcript.js';
import { largeModule, readOf } from '../views/large-files.js';
import { countOf, LONG, startHook } from './runs.js';

const CONVERSATIONS = countOf('FAULT_CONVERSATIONS', 4);
const TURNS = countOf('FAULT_TURNS', 2);
const ANIMALS = ['quokka', 'wombat', 'numbat', 'dingo'];

/** Each worktree has a file that no other has, and two branches that hold it at different lines. */
function worktreeOf(repo, animal, isMain) {
  const root = isMain ? repo.root : join(repo.base, animal);
  const git = (...args) => repo.git('-C', root, ...args);
  if (!isMain) repo.git('worktree', 'add', '-q', '--detach', root, 'main');
  for (const [branch, padding] of ['', '\n\n'].entries()) {
    git('checkout', '-q', '-b', `${animal}-${branch}`);
    repo.write({
      [join(root, `${animal}.py`)]: `${padding}def feed_animal_now():\n    return "${animal}"\n`,
    });
    git('add', '-A');
    git('commit', '-q', '-m', 'Feed');
  }
  const path = (file) => join(root, file);
  return { ...repo, root, git, animal, path, read: (file) => repo.read(path(file)) };
}

/** What watch-refresh.cjs saw, as [process id, what happened]. */
const eventsIn = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split(' '));

function isRunning(pid) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

test('conversations at once, under branch switches, keep apart and share one indexer', LONG, async () => {
  const repo = shop({ 'prices.py': largeModule() });
  const trees = ANIMALS.slice(0, Math.ceil(CONVERSATIONS / 4) + 1).map((animal, at) =>
    worktreeOf(repo, animal, at === 0),
  );
  for (const { root } of trees) repo.index({ cwd: root });
  const watched = join(repo.base, 'refreshes');
  const env = {
    WATCH_FILE: watched,
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'watch-refresh.cjs'))}`,
  };
  let hints = 0;

  async function converse(_, number) {
    const tree = trees[number % trees.length];
    const talk = transcript(tree, { session: `s${number}` });
    async function hook(event, fields) {
      const { status, stdout, stderr } = await startHook(
        tree,
        event,
        { ...talk.payload, ...fields },
        { env },
      );
      expect([status, stderr]).toEqual([0, '']);
      return stdout;
    }
    await hook('SessionStart', { source: 'startup' });
    for (let turn = 0; turn < TURNS; turn++) {
      const hint = await hook('UserPromptSubmit', { prompt: 'Where is feed_animal_now?' });
      for (const place of hint.match(/(?:quokka|wombat|numbat|dingo)\.py:[\d-]+/g) ?? []) {
        expect([`${tree.animal}.py:1-2`, `${tree.animal}.py:3-4`]).toContain(place);
        hints++;
      }
      // Each conversation gets the outline once, whatever the others have seen.
      const outline = await hook('PostToolUse', readOf(tree, 'prices.py'));
      expect(outline.includes('updatedToolOutput')).toBe(turn === 0);
      talk.prompt(`Turn ${turn} of s${number}`).read('shop/tax.py').answer('Done.');
      await hook('Stop');
    }
  }

  let isOver = false;
  const talking = Promise.all(Array.from({ length: CONVERSATIONS }, converse)).finally(() => (isOver = true));
  let switches = 0;
  for (; !isOver; await Promise.race([talking, sleep(150)])) {
    const tree = trees[switches % trees.length];
    // This fails if anything of ours holds git's index.lock.
    tree.git('checkout', '-q', `${tree.animal}-${Math.floor(switches++ / trees.length) % 2}`);
  }
  await talking;

  await expect
    .poll(() => eventsIn(repo.read(watched)).filter(([pid]) => isRunning(pid)), {
      timeout: 300_000,
      interval: 300,
    })
    .toEqual([]);
  const events = eventsIn(repo.read(watched));
  const holds = events.filter(([, what]) => what !== 'spawned');
  holds.forEach((event, at) =>
    expect(event).toEqual([holds[at - (at % 2)][0], at % 2 ? 'released' : 'locked']),
  );
  console.info({ hints, switches, refreshes: holds.length / 2, processes: events.length - holds.length });
  expect(hints).toBeGreaterThan(0);
  expect(holds.length).toBeGreaterThan(0);

  expect(readdirSync(repo.path('.git'), { recursive: true }).join()).not.toMatch(/index.lock|holder/);
  expect(repo.errors()).toBe('');
  expect(repo.json(['savings']).requests).toBe(2 * CONVERSATIONS * TURNS);
  const turns = repo.cli(['memory', 'export']).stdout.trim().split('\n').slice(1).map(JSON.parse);
  expect(turns.filter(({ asked, session }) => asked.endsWith(` of ${session}`))).toHaveLength(
    CONVERSATIONS * TURNS,
  );
  for (const { root, animal } of trees)
    expect(repo.paths('feed_animal_now', { cwd: root })[0]).toBe(`${animal}.py`);
});
