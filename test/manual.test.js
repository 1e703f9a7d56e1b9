import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { catalogue } from '../commands/cli/catalogue.ts';
import { checkout, dist, scratch } from './support/scratch.js';

const page = (name) => readFileSync(join(checkout, 'docs', name), 'utf8');

/** The cells of each table row whose first cell is code. */
function rowsOf(text) {
  const lines = text.split('\n').filter((line) => line.startsWith('| `'));
  return lines.map((line) =>
    line
      .split('|')
      .map((cell) => cell.replaceAll('`', '').trim())
      .slice(1, -1),
  );
}

const schema = JSON.parse(readFileSync(join(dist, 'skimline.schema.json'), 'utf8'));
const defaults = Object.fromEntries(
  Object.entries(schema.properties).flatMap(([section, { properties = {} }]) =>
    Object.entries(properties).map(([key, entry]) => [`${section}.${key}`, JSON.stringify(entry.default)]),
  ),
);

test('settings.md has every setting, with its default and its variable', () => {
  const rows = rowsOf(page('settings.md')).filter((cells) => cells.length === 4);
  expect(Object.fromEntries(rows)).toEqual(defaults);
  for (const [name, , variable] of rows) {
    const feature = /^(\w+)\.enabled$/.exec(name)?.[1].replace(/[A-Z]/g, '_$&').toUpperCase();
    expect(variable, name).toBe(feature ? `SKIMLINE_${feature}` : '');
  }
});

test('commands.md has every command, with exactly its options and their defaults', () => {
  const repo = scratch();
  const [usage] = page('commands.md').split('## Slash commands');
  const rows = rowsOf(usage).map(([call, , options]) => [/^[a-z]+(?: [a-z]+)?/.exec(call)[0], options]);
  const files = readdirSync(join(checkout, 'commands')).flatMap((file) => /^(.+)\.ts$/.exec(file)?.[1] ?? []);
  expect([...new Set(rows.map(([name]) => name.split(' ')[0]))].sort()).toEqual(files.sort());

  for (const [name, options] of rows) {
    const entries = repo
      .cli([...name.split(' '), '--help'])
      .stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)(.*(?:\n {4}.*)*)/gm);
    const offered = [...entries].map(([, flag, text]) => [flag, /\(default:\s+(\d+)\)/.exec(text)?.[1]]);
    const listed = [...options.matchAll(/(--[\w-]+)(?: N \(([\d,]+)\))?/g)];
    expect(
      Object.fromEntries([
        ['--help', undefined],
        ...listed.map(([, flag, value]) => [flag, value?.replace(',', '')]),
      ]),
      name,
    ).toStrictEqual(Object.fromEntries(offered));
  }
});

test('commands.md has every slash command', () => {
  const listed = [...page('commands.md').matchAll(/(?:^\||,) `\/(\w+)/gm)].map(([, name]) => name);
  expect(listed.sort()).toEqual(
    catalogue()
      .flatMap(({ slash }) => slash?.name ?? [])
      .sort(),
  );
});
