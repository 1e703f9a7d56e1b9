import { expect, test } from 'vitest';
import { casesFromHistory } from '../../lib/rank/backtest/cases.ts';
import { findRepo } from '../../lib/repo/root.ts';
import { scratch } from '../support/scratch.js';
import { SHOP } from '../support/shop.js';

function withHistory() {
  const repo = scratch(SHOP);
  repo.commit('Round the tax rate by country (#12)', {
    'shop/tax.py': SHOP['shop/tax.py'].replace('return RATES[country]', 'return round(RATES[country], 2)'),
    'tests/test_cart.py': `${SHOP['tests/test_cart.py']}\n`,
  });
  // Only this commit's own subject and text hold these words, so any leak would make it a hit.
  repo.commit('Support wombat quokka numbat bilby', {
    'shop/refunds.py': `${SHOP['shop/refunds.py']}# wombat quokka numbat bilby\n`,
  });
  return repo;
}

test('a case asks by the message, in the parent commit, for the source lines that changed', () => {
  const repo = withHistory();
  expect(casesFromHistory(findRepo(repo.root, repo.env), repo.env, 5)[0]).toMatchObject({
    commit: repo.git('rev-parse', 'HEAD~2').trim(),
    query: 'Round the tax rate by country',
    gold: [{ path: 'shop/tax.py', lines: [[7, 7]] }],
  });
});

test('eval sees nothing of a commit or what came after it, and --min-mrr gates on the result', () => {
  const repo = withHistory();
  expect(repo.json(['eval'])).toMatchObject({
    skimline: { cases: 2, hit1: 0.5, hit5: 0.5, mrr: 0.5 },
    bm25: { hit5: 0.5 },
    lineAccuracy: 1,
  });
  expect(repo.cli(['eval', '--min-mrr', '0.5'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Plain BM25'),
  });
  expect(repo.cli(['eval', '--min-mrr', '0.6'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('below the minimum'),
  });
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('eval says why it cannot run', () => {
  expect(scratch().cli(['eval'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No commit here'),
  });
  expect(scratch(SHOP, { git: false }).cli(['eval'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('needs a git repository'),
  });
});
