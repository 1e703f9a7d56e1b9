import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { times, word } from '../logs/sample-logs.js';
import { CLIENT_VERSIONS, startClaude, tool, toolResultsOf } from '../support/client.js';
import { scratch } from '../support/scratch.js';
import { withClient } from './own-client.js';

const CART = times(
  20,
  (at) => `def ${word(at)}(cart):\n${times(22, (step) => `    cart.add_item(${at}, ${step})`)}`,
);
const read = (repo, more) => tool('Read', { file_path: repo.path('cart.py'), ...more });

test.each(CLIENT_VERSIONS)(
  'with no install, the %s client gets an outline first, and ranges work',
  async (version) => {
    const repo = scratch({ 'cart.py': CART });
    const script = [read(repo), read(repo, { offset: 2, limit: 1 }), 'Seen.'];
    const { status, stdout, requests } = await withClient(
      repo,
      ['strict', '-p', 'Look', '--max-turns', '5'],
      script,
      version,
    );
    expect([status, stdout]).toEqual([0, 'Seen.\n']);
    const [outline, range] = toolResultsOf(requests.at(-1));
    expect(outline.text).toContain('this is an outline of cart.py');
    expect(range.text).toContain('cart.add_item(0, 0)');
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
    expect(readdirSync(repo.env.TMPDIR).filter((name) => name.startsWith('skimline'))).toEqual([]);
  },
);

test('beside an install it outlines once, and the next run is as before', async () => {
  const repo = scratch({ 'cart.py': CART });
  repo.cli(['install']);
  const { requests } = await withClient(repo, ['strict', '-p', 'Look'], [read(repo)]);
  expect(toolResultsOf(requests.at(-1))[0].text).toContain('this is an outline');
  expect(repo.json(['savings']).features.find(({ feature }) => feature === 'outlines').counts.uses).toBe(1);
  const { toolResults } = await (await startClaude(repo)).send('Look', [read(repo)]);
  expect(toolResults[0].text).toContain('cart.add_item(19, 21)');
});

test("the client's failure is passed on, and a missing client is named", async () => {
  const repo = scratch({ 'cart.py': CART });
  expect(await withClient(repo, ['strict', '--no-such-option'], [])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--no-such-option'),
  });
  expect(repo.cli(['strict'], { env: { PATH: repo.home } })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no `claude`'),
  });
});
