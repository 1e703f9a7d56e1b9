import fc from 'fast-check';
import { expect, test } from 'vitest';
import { priceList } from '../../lib/host/prices.ts';
import { accountOf } from '../../lib/ledger/account.ts';
import { compareArms } from '../../lib/ledger/comparison.ts';
import { reportOf } from '../../lib/ledger/report.ts';
import { settle } from '../../lib/ledger/settle.ts';
import { tallyOf } from '../../lib/ledger/tally.ts';

// In dollars for a million tokens, this model costs 0.5 from the cache, 6.25 to write and 25 for output.
const request = (id, cacheRead, cacheWrite, more) => ({
  kind: 'request',
  id,
  model: 'claude-opus-4-6',
  usage: { input: 0, output: 100, cacheRead, cacheWrite, cacheWrite1h: 0 },
  ...more,
});
const call = (id, request, paths = ['big.py'], action = 'read') => ({
  kind: 'call',
  id,
  request,
  tool: 'Read',
  action,
  paths,
});
const result = (id, chars) => ({ kind: 'result', id, chars });
const booking = (more) => ({ kind: 'booking', feature: 'f', ...more });

function report(entries) {
  const timed = entries.map((entry, place) => ({ at: place * 1000, agent: 'main', ...entry }));
  return reportOf(tallyOf([{ session: 's', account: accountOf(settle(timed), priceList()) }]));
}
const feature = (entries) => report(entries).features[0];

const outlined = (sent = 3000) => [
  booking({ call: 'a', replaced: { baselineChars: 33_000, sentChars: 3000, path: 'big.py' } }),
  request('1', 0, 20_000),
  call('a', '1'),
  result('a', sent),
  request('2', 20_000, 1000),
];

test('a gain is written once, then carried at the cache price until a compaction', () => {
  const { estimated } = feature([
    ...outlined(),
    request('3', 21_000, 100),
    { kind: 'compaction' },
    request('4', 20_000, 2000),
  ]);
  expect(estimated.gainTokens).toBe(20_000);
  expect(estimated.netUsd).toBeCloseTo((10_000 * (6.25 + 0.5)) / 1e6, 9);
});

test('a replacement that the client dropped earns nothing', () => {
  expect(feature(outlined(33_000))).toMatchObject({
    counts: { dropped: 1, keptOutChars: 0 },
    estimated: { netUsd: 0 },
  });
});

test('a read of what was left out costs its size and its turn, so a saving can be negative', () => {
  const { counts, estimated } = feature([
    ...outlined(),
    call('b', '2'),
    result('b', 33_000),
    request('3', 21_000, 11_000),
  ]);
  expect(counts).toMatchObject({ followUpChars: 33_000, extraTurns: 1 });
  const turn = 21_000 * 0.5 + 100 * (25 + 6.25);
  expect(estimated.netUsd).toBeCloseTo((10_000 * 6.75 - 11_000 * 6.25 - turn) / 1e6, 9);
  expect(estimated.netUsd).toBeLessThan(0);
});

test('a follow-up beside other work takes no extra turn', () => {
  const calls = [call('b', '2'), call('c', '2', ['other.py']), result('b', 300), result('c', 10)];
  expect(feature([...outlined(), ...calls]).counts).toMatchObject({ followUpChars: 300, extraTurns: 0 });
});

test('a hint is a cost, whether or not it was followed', () => {
  const turn = (id, opened) => [
    { kind: 'prompt', id },
    booking({ addedChars: 300, paths: ['a.py'] }),
    request(id, 1000, 0),
    call(id, id, [opened]),
  ];
  const { counts, estimated } = feature([...turn('1', 'b.py'), ...turn('2', 'a.py')]);
  expect(counts).toMatchObject({ hints: 2, hintsFollowed: 1 });
  expect(estimated).toMatchObject({ gainUsd: 0, netTokens: -300 });
});

test("text added to a subagent's task is carried by the subagent alone", () => {
  const below = (id) => request(id, 0, 5000, { agent: 'sub' });
  const hint = booking({ call: 'a', addedChars: 300, forSubagent: true });
  const entries = [
    hint,
    request('1', 0, 9000),
    call('a', '1', [], 'other'),
    below('2'),
    below('3'),
    below('4'),
    result('a', 9),
    request('5', 9000, 9),
  ];
  expect(feature(entries).estimated.costTokens).toBe(300);
});

test('a rewrite of the cache after a pause is a cold restart, and one without a pause is not', () => {
  const start = [request('1', 0, 20_000), request('2', 20_000, 80_000)];
  const cold = report([...start, request('3', 0, 100_000, { at: 600_000 })]);
  expect(cold.coldRestarts.costUsd).toBeCloseTo(0.575, 9);
  expect(cold.coldRestarts.handoffSavesUsd).toBeCloseTo((69_200 * 5.75) / 1e6, 9);
  expect(cold.netSavedUsd).toBe(0);
  expect(report([...start, request('3', 0, 100_000)]).coldRestarts.count).toBe(0);
});

test('the causes add up to the bill, and none is below zero', () => {
  const size = fc.nat(200_000);
  const property = fc.property(fc.array(fc.tuple(size, size, size, fc.boolean())), (rows) => {
    const { causes, costUsd } = report(
      rows.flatMap(([read, write, chars, compacts], id) => [
        request(`${id}`, read, write),
        compacts ? { kind: 'compaction' } : result(`${id}`, chars),
      ]),
    );
    const bill = rows.reduce((sum, [read, write]) => sum + read * 0.5 + write * 6.25 + 2500, 0) / 1e6;
    expect(costUsd).toBeCloseTo(bill, 6);
    expect(Object.values(causes).reduce((sum, usd) => sum + usd)).toBeCloseTo(bill, 6);
    expect(Math.min(...Object.values(causes))).toBeGreaterThanOrEqual(0);
  });
  fc.assert(property, { seed: 1 });
});

test('the holdout gives an interval only with enough conversations', () => {
  const costs = (count, mean) => Array.from({ length: count }, (_, place) => mean + (place % 2 ? 1 : -1));
  expect(compareArms(costs(100, 4), costs(29, 5))).toMatchObject({ enoughData: false });
  const { differenceUsd, interval } = compareArms(costs(30, 4), costs(30, 5));
  expect(differenceUsd).toBe(-1);
  expect(interval[1]).toBeCloseTo(-1 + 2.045 * Math.sqrt(2 / 29), 6);
});
