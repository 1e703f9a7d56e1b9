import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { languageOf } from '../../lib/syntax/language.ts';
import { parseStructure } from '../../lib/syntax/parse.ts';
import { samples } from '../support/samples.js';
import { expected } from './expected.js';

function describeSymbol({ start, end, kind, name, signature, parent, owner, bases, calls, doc }, _, symbols) {
  return [
    `${start}-${end} ${kind} ${name}`,
    signature,
    parent !== undefined && `in ${symbols[parent].name}`,
    owner && `of ${owner}`,
    bases && `extends ${bases}`,
    calls && `calls ${calls}`,
    doc,
  ]
    .filter(Boolean)
    .join(' | ');
}

async function rangesIn(path, text) {
  return (await parseStructure(path, text)).symbols.map(({ name, start, end }) => `${name} ${start}-${end}`);
}

describe.each(Object.entries(samples))('%s', (path, text) => {
  test('gives its symbols, imports and references', async () => {
    const { symbols, imports, references, damage } = await parseStructure(path, text);
    expect(damage).toBe(0);
    expect({
      symbols: symbols.map(describeSymbol),
      imports: imports.map(({ from, names = [] }) => [from, ...names].join(' ')),
      references,
    }).toEqual(expected[path]);
  });

  test('gives the same with CRLF line ends', async () => {
    expect(await parseStructure(path, text.replaceAll('\n', '\r\n'))).toEqual(
      await parseStructure(path, text),
    );
  });

  test('keeps ranges nested and inside the file, whatever is cut out of it', async () => {
    const cut = fc.tuple(fc.nat(text.length), fc.nat(60), fc.string({ unit: 'grapheme', maxLength: 5 }));
    const holds = fc.asyncProperty(cut, async ([at, length, noise]) => {
      const edited = text.slice(0, at) + noise + text.slice(at + length);
      const { symbols } = await parseStructure(path, edited);
      symbols.forEach(({ start, end, parent, signature }, position) => {
        expect(start >= 1 && start <= end && end <= edited.split('\n').length).toBe(true);
        expect(signature).not.toMatch(/[\r\n]/);
        if (parent !== undefined) expect(parent < position && symbols[parent].start <= start).toBe(true);
      });
    });
    await fc.assert(holds, { seed: 1, numRuns: 100 });
  });
});

test('knows a language by its extension alone', async () => {
  expect(['a.TSX', 'a.d.ts', 'README.md', 'py', 'a.py/b', 'a.txt'].map(languageOf)).toEqual([
    'typescript',
    'typescript',
    'markdown',
    undefined,
    undefined,
    undefined,
  ]);
  expect(await parseStructure('notes.txt', 'def a(): pass')).toBeUndefined();
});

test('gives what parses of a file with a syntax error', async () => {
  const text = 'def first():\n    pass\n\n)) ?? ((\n\nclass Last:\n    pass\n';
  expect((await parseStructure('a.py', text)).damage).toBeGreaterThan(0);
  expect(await rangesIn('a.py', text)).toContain('first 1-2');
});

test('reads names and text in other scripts', async () => {
  const { symbols } = await parseStructure(
    'a.py',
    '# 🛒\ndef 计算(größe):\n    return größer("🛒", größe)\n',
  );
  expect(symbols).toMatchObject([
    { name: '计算', signature: 'def 计算(größe)', calls: ['größer'], doc: '🛒' },
  ]);
});

test.each([
  [
    'a.ts',
    'interface A {\n  <T>(a: T): B\n  /** Or. */\n  <T>(a: T, b: T): B\n}\nclass C<in out T> {}\n',
    ['A 1-5', 'C 6-6'],
  ],
  [
    'a.h',
    'class SHOP_API Cart {\n public:\n  void add() LOCKS_EXCLUDED(lock);\n};\n',
    ['Cart 1-4', 'add 3-3'],
  ],
  [
    'a.c',
    'int f(int a) {\n#ifdef X\n  if (a) {\n#else\n  if (!a) {\n#endif\n  }\n}\nint g() {}\n',
    ['f 1-8', 'g 9-9'],
  ],
])('reads valid code that the grammar alone does not: %s', async (path, text, ranges) => {
  expect(await rangesIn(path, text)).toEqual(ranges);
});

test('nests Markdown headings, and sees none in code or front matter', async () => {
  const text =
    '---\ntitle: x\n---\n# Shop\n\n```sh\n# a comment\n```\n\nOrders\n------\ntext\n\n## Tax ##\n\n# End\n';
  const { symbols } = await parseStructure('a.md', text);
  expect(symbols.map(describeSymbol)).toEqual([
    '4-14 heading Shop | # Shop',
    '10-12 heading Orders | ## Orders | in Shop',
    '14-14 heading Tax | ## Tax | in Shop',
    '16-16 heading End | # End',
  ]);
});

test.each([
  ['deep brackets', 'a.js', `x = ${'['.repeat(100_000)}${']'.repeat(100_000)}`],
  ['deep functions', 'a.js', `${'function f() {'.repeat(20_000)}${'}'.repeat(20_000)}`],
  ['a long chain', 'a.go', `package a\nvar x = a${'.b()'.repeat(50_000)}`],
  ['many on one line', 'a.ts', 'const a = 1, b = {c: d, e: f}; '.repeat(20_000)],
  ['unclosed brackets', 'a.cpp', 'a<b<(c['.repeat(10_000)],
  ['a text over the size limit', 'a.py', '#'.repeat(9 * 1024 * 1024)],
])('comes to an end on %s, and reads the next file well', async (_, path, text) => {
  expect((await parseStructure(path, text)).damage).toBeLessThanOrEqual(1);
  expect((await parseStructure(path, '\n')).damage).toBe(0);
});
