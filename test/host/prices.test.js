import { expect, test } from 'vitest';
import { priceList } from '../../lib/host/prices.ts';

test.each([
  ['claude-opus-5-5', 4, 0.2],
  ['claude-opus-4-5-20251101', 5, 0.5],
  ['claude-opus-4-20250514', 15, 1.5],
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 3, 0.3],
  ['claude-sonnet-4-5@20250929', 3, 0.3],
  ['claude-fable-5-1[1m]', 10, 0.25],
])('%s costs %d, and %d from the cache', (model, input, cacheRead) => {
  expect(priceList()(model)).toMatchObject({
    input,
    cacheRead,
    cacheWrite5m: input * 1.25,
    cacheWrite1h: input * 2,
  });
});

test('a long prompt has its own rates where the model says so', () => {
  expect(priceList()('claude-haiku-5-5', 100_001).input).toBe(0.5);
  expect(priceList()('claude-opus-5-5', 100_001).input).toBe(4);
});

test.each(['claude-opus-9', 'claude-opus-4-6-fast', 'gpt-7'])('%s has no price', (model) => {
  expect(priceList()(model)).toBeUndefined();
});
