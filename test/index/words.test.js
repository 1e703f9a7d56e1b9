import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../../lib/index/analyse.ts';
import { FileRecord } from '../../lib/index/record.ts';
import { roleOf } from '../../lib/index/roles.ts';
import { partsOf, termsOf } from '../../lib/index/words.ts';
import { parseStructure } from '../../lib/syntax/parse.ts';
import { SHOP } from '../support/shop.js';

test.each([
  ['parseHTTPDate', ['parse', 'http', 'date']],
  ['__parse_http_date__', ['parse', 'http', 'date']],
  ['listURLs', ['list', 'urls']],
  ['utf8Decoder', ['utf8', 'decoder']],
  ['Créneau', ['creneau']],
  ['ЗАКАЗ_товара', ['заказ', 'товара']],
  ['修复getUser问题', ['修复', 'get', 'user', '问题']],
])('%s splits into its parts', (word, parts) => {
  expect(partsOf(word)).toEqual(parts);
});

test('spellings of one name share their terms', () => {
  expect(termsOf('parseHttpDates')).toEqual(termsOf('parse_http_date'));
  expect(termsOf('cafe\u0301')).toEqual(termsOf('café'));
  expect(termsOf('QuerySet')).toContain(termsOf('querysets')[0]);
});

test.each([
  ['src/cart.ts', 'source'],
  ['src/contest.py', 'source'],
  ['src/main/java/com/example/Cart.java', 'source'],
  ['pkg/cart_test.go', 'test'],
  ['src/test/java/CartTest.java', 'test'],
  ['examples/cart.rs', 'example'],
  ['vendor/x/cart.go', 'vendored'],
  ['docs/cart.rst', 'doc'],
  ['CHANGELOG.md', 'changelog'],
  ['src/history.ts', 'source'],
  ['.github/workflows/ci.yml', 'config'],
])('%s is %s', (path, role) => {
  expect(roleOf(path)).toBe(role);
});

test('a record gives back the structure it was made from', async () => {
  const text = SHOP['shop/cart.py'];
  const structure = await parseStructure('cart.py', text);
  expect(structure.symbols).toHaveLength(3);
  const normalised = (value) =>
    JSON.parse(JSON.stringify(value, (key, each) => (key === 'calls' && !each?.length ? undefined : each)));
  expect(normalised(new FileRecord(analyse('cart.py', text, structure)).structure())).toEqual(
    normalised(structure),
  );
});

test('a record lists exactly the lines on which each term stands', () => {
  const line = fc
    .array(fc.oneof(fc.constantFrom('cartTotal', 'tax', '購物車'), fc.string({ unit: 'grapheme' })))
    .map((words) => words.join(' '));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 20 }), (lines) => {
      const record = new FileRecord(analyse('a.txt', lines.join('\r\n')));
      for (const term of lines.flatMap(termsOf)) {
        const expected = lines.flatMap((each, at) => (termsOf(each).includes(term) ? at + 1 : []));
        expect([...record.placesOf(term)]).toEqual(expected);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([21_000, 22_000])('a record of %i lines keeps all places, on either side of 16 bits', (count) => {
  const record = new FileRecord(analyse('a.txt', 'cart tax refund\n'.repeat(count)));
  expect(record.places.length > 0xffff).toBe(count === 22_000);
  for (const term of termsOf('cart tax refund')) expect(record.placesOf(term)).toHaveLength(count);
});
