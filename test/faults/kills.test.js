import fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fireInstalled, LOCAL, runtimeOf, snapshot, succeed } from '../support/installed.js';
import { stateText } from '../support/state.js';
import { transcript } from '../support/transcript.js';
import { countOf, LONG, SEED, start, startHook } from './runs.js';
import { PROMPT, quietShop } from './session.js';

const KILLS_EACH = Math.ceil(countOf('FAULT_KILLS', 16) / 4);

/**
 * Calls `round` with the options that kill a process, until enough were killed. A timer seldom falls between two
 * writes, so three kills in four come at one of the first `writes` changes to the disk instead.
 */
async function killRepeatedly({ writes, ms }, round) {
  const moments = fc.noBias(fc.tuple(fc.integer({ min: 1, max: writes }), fc.integer({ min: 0, max: 99 })));
  let kills = 0;
  for (const [at, [write, percent]] of fc
    .sample(moments, { seed: SEED, numRuns: KILLS_EACH * 20 })
    .entries()) {
    const atWrite = {
      node: ['--require', join(import.meta.dirname, 'die.cjs')],
      env: { DIE_AT: write, DIE_SHARE: percent / 100 },
    };
    const { status, stderr } = await round(
      at % 4 === 3 ? { timeout: Math.ceil(ms * (0.2 + percent / 100)) } : atWrite,
      at,
    );
    expect(stderr).toBe('');
    if (status !== 0 && ++kills === KILLS_EACH) return;
  }
  expect.unreachable(`only ${kills} runs were killed`);
}

test(
  'after a kill during indexing the old index answers, and the next refresh finds no stale lock',
  LONG,
  async () => {
    const repo = quietShop({});
    await killRepeatedly({ writes: 42, ms: 300 }, async (kill, at) => {
      repo.write({ [`shop/new_${at % 5}.py`]: `def quokka_${at}x(): pass\n` });
      const result = await start(repo, ['cli.cjs', 'index'], kill);
      expect(repo.hint(PROMPT, { session_id: `s${at}` })).toContain('shop/refunds.py:1-2');
      expect(await start(repo, ['cli.cjs', 'index'], { timeout: 30_000 })).toMatchObject({ status: 0 });
      expect(repo.paths(`quokka_${at}x`)[0]).toBe(`shop/new_${at % 5}.py`);
      expect(readdirSync(join(repo.stateDir, 'index')).join()).not.toMatch(/lock|holder|partial/);
      return result;
    });
    expect(repo.errors()).toBe('');
  },
);

test('a kill at the end of a turn loses no request and no turn, and counts none twice', LONG, async () => {
  const repo = quietShop({});
  const talk = transcript(repo);
  let turns = 0;
  await killRepeatedly({ writes: 4, ms: 100 }, async (kill) => {
    talk.prompt(`Feed quokka number ${++turns}`).read('shop/tax.py').answer('Fed.');
    const result = await startHook(repo, 'Stop', talk.payload, kill);
    talk.stop();
    return result;
  });
  // Without the transcript, the figures can only come from the ledger.
  repo.write({ [talk.path]: '' });
  expect(repo.json(['savings']).requests).toBe(2 * turns);
  expect(succeed(repo, ['memory', 'export']).match(/Feed quokka/g)).toHaveLength(turns);
  expect(repo.errors()).toBe('');
});

test(
  'a kill during remember or forget loses no acknowledged note, and revives no forgotten one',
  LONG,
  async () => {
    const repo = quietShop({});
    const [kept, forgotten] = [[], []];
    await killRepeatedly({ writes: 5, ms: 120 }, async (kill, at) => {
      kept.push(repo.json(['remember', `The quokka ${at}x eats at noon`]));
      const doomed = at % 3 === 2 && kept.shift();
      const args = doomed ? ['forget', doomed.id] : ['remember', `The wombat ${at}x sleeps`, '--json'];
      const result = await start(repo, ['cli.cjs', ...args], kill);
      if (result.status === 0 && doomed) forgotten.push(doomed);
      else if (result.status === 0) kept.push(JSON.parse(result.stdout));
      expect(repo.json(['recall', `quokka ${at}x`]).memories[0].text).toContain(`quokka ${at}x`);
      return result;
    });
    const exported = succeed(repo, ['memory', 'export']);
    expect(kept.filter(({ id }) => !exported.includes(id))).toEqual([]);
    const onDisk = stateText(repo);
    expect(forgotten.filter(({ id, text }) => exported.includes(id) || onDisk.includes(text))).toEqual([]);
  },
);

test(
  'a kill during install or uninstall damages no settings, and the next run finishes the job',
  LONG,
  async () => {
    const own = { type: 'command', command: 'echo mine' };
    const repo = quietShop({ [LOCAL]: JSON.stringify({ hooks: { Stop: [{ hooks: [own] }] } }, null, 4) });
    const install = ['install', '--no-index'];
    const clean = snapshot(repo.root);
    succeed(repo, install);
    const installed = snapshot(repo.root);
    let isInstalled = true;
    await killRepeatedly({ writes: 50, ms: 300 }, async (kill, at) => {
      // A changed runtime is copied anew, as in an upgrade.
      if (at % 6 === 1) repo.write({ [join(runtimeOf(repo), 'older')]: '' });
      const args = isInstalled ? ['uninstall'] : install;
      const result = await start(repo, ['cli.cjs', ...args], kill);
      expect([clean[LOCAL], installed[LOCAL]]).toContain(snapshot(repo.root)[LOCAL]);
      succeed(repo, args);
      isInstalled = !isInstalled;
      expect(snapshot(repo.root)).toEqual(isInstalled ? installed : clean);
      if (isInstalled)
        expect(fireInstalled(repo, 'UserPromptSubmit', { prompt: PROMPT }).stdout).toContain('refunds.py');
      return result;
    });
  },
);
