import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { unmarkedLines } from '../../evals/views/marks.ts';
import { parseStructure } from '../../lib/syntax/parse.ts';
import { budgetOf } from '../../lib/views/budget.ts';
import { printable } from '../../lib/views/source.ts';
import { squeeze } from '../../lib/views/squeeze/squeeze.ts';
import { countO200k } from '../../lib/views/tokenizer.ts';
import { samples } from '../support/samples.js';
import { scratch } from '../support/scratch.js';
import { largeModule } from './large-files.js';

const { count: cautiousTokens } = await budgetOf(Infinity);
const tokensOf = (text) => countTokens(text) * 1.15;
const namesIn = async (text) => (await parseStructure('a.py', text)).symbols.map(({ name }) => name);

test.each(Object.entries(samples))(
  '%s fits any budget, still parses, and has each omission marked',
  async (path, text) => {
    const holds = fc.asyncProperty(fc.integer({ min: 65, max: cautiousTokens(text) - 1 }), async (budget) => {
      const squeezed = (await squeeze(path, text, budget)).text;
      expect(tokensOf(squeezed)).toBeLessThanOrEqual(budget);
      expect((await parseStructure(path, squeezed)).damage).toBe(0);
      expect(unmarkedLines(text, squeezed)).toEqual([]);
    });
    await fc.assert(holds, { seed: 1, numRuns: 15 });
  },
);

test('gives up padding, bodies, comments, other statements and definitions, in that order', async () => {
  const comment = '# A remark that says a good deal about the prices below.\n'.repeat(30);
  const imports = Array.from({ length: 60 }, (_, at) => `import pricing_module_${at}\n`).join('');
  const text = `${comment}${imports}${'\n'.repeat(600)}${largeModule(20)}`;
  const steps = [];
  for (const budget of [cautiousTokens(text), cautiousTokens(text) - 100, 4000, 1100, 600, 200]) {
    const result = await squeeze('a.py', text, budget);
    steps.push(`${result.step} ${(await namesIn(result.text)).length === 20}`);
  }
  expect(steps).toEqual([
    'unchanged true',
    'padding true',
    'body true',
    'comment true',
    'statement true',
    'definition false',
  ]);
});

test('keeps the body that the focus names longest', async () => {
  const { text } = await squeeze('a.py', largeModule(), 1500, 'how refunds are rounded');
  expect(text).toContain('"round_refund-15"');
  expect(text).toContain('def step_0(amount):\n    ... # … lines 2-19\n');
});

test('keeps blank lines inside strings', async () => {
  const string = 'TEXT = """a  \n\nb"""';
  const text = `${string}${'\n'.repeat(900)}x = 1\n`;
  expect((await squeeze('a.py', text, 100)).text).toBe(`${string}\nx = 1\n`);
});

test.each([
  [
    'hashes',
    Array.from({ length: 400 }, (_, at) => createHash('sha256').update(`${at}`).digest('base64')).join('\n'),
  ],
  ['other scripts', '價格四捨五入 🛒𝔘𝔫𝔦 ᚠᚢᚦ\n'.repeat(500)],
  ['one long line', 'x'.repeat(500_000)],
])('keeps plain text of %s within the budget', async (_, text) => {
  const squeezed = (await squeeze('data.txt', text, 600)).text;
  expect(tokensOf(squeezed)).toBeLessThanOrEqual(600);
  expect(squeezed).toContain(text.slice(0, 20));
  expect(squeezed).toContain('omitted]');
});

test('removes a key without breaking the code around it', async () => {
  const body = createHash('sha512').update('key').digest('base64').slice(0, 64);
  const text = `KEY = (\n  "-----BEGIN PRIVATE KEY-----"\n  "${body}"\n  "-----END PRIVATE KEY-----"\n)\n`;
  expect(printable(text)).not.toContain(body.slice(0, 12));
  expect((await parseStructure('a.py', printable(text))).damage).toBe(0);
});

test('the command returns a file that fits unchanged, and names what a small budget lacks', () => {
  const repo = scratch({ 'a.py': samples['shop.py'].replaceAll('\n', '\r\n') });
  expect(repo.cli(['squeeze', 'a.py', '--budget', '900']).stdout).toBe(repo.read('a.py'));
  expect(repo.cli(['squeeze', 'a.py', '--budget', '3'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/too few.*about \d+/),
  });
  expect(repo.cli(['squeeze', 'a.py', '--budget', 'many']).status).toBe(2);
});

test('the short vocabulary never counts fewer tokens than all of o200k', () => {
  const piece = fc.oneof(fc.lorem(), fc.json(), fc.string({ unit: 'grapheme' }), fc.base64String());
  fc.assert(
    fc.property(fc.array(piece), (pieces) => countO200k(pieces.join('')) >= countTokens(pieces.join(''))),
    { seed: 1, numRuns: 300 },
  );
});
