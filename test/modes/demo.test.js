import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startClaude } from '../support/client.js';
import { scratch } from '../support/scratch.js';

const FILES = { 'cart.py': 'def refund_amount(order):\n    return 0\n', '.claudeignore': '' };
const everything = (repo) => readdirSync(repo.base, { recursive: true }).sort();

test("it computes all four parts from the user's repository, and changes nothing", () => {
  const repo = scratch(FILES);
  const before = everything(repo);
  const { status, stdout } = repo.cli(['demo', 'how is a refund amount worked out?']);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /1\. A shortlist[^]*cart\.py:1-2[^]*2\. An outline[^]*refund_amount[^]*3\. [^]*not ok 137[^]*4\. [^]*claudeignore/,
  );
  expect(everything(repo)).toEqual(before);
});

test("outside a repository it uses Skimline's own source", () => {
  const repo = scratch({}, { git: false });
  const before = everything(repo);
  expect(repo.cli(['demo'], { cwd: repo.home }).stdout).toMatch(
    /own source[^]*\n {3}[\d.]+ {2}lib\/repo\/secrets\.ts:/,
  );
  expect(everything(repo)).toEqual(before);
});

test('past conversations make the report a backtest', async () => {
  const repo = scratch(FILES);
  const claude = await startClaude(repo);
  await claude.send('Look at the cart');
  await claude.close();
  const before = everything(repo);
  expect(repo.cli(['demo']).stdout).toContain('your own conversations');
  expect(everything(repo)).toEqual(before);
});
