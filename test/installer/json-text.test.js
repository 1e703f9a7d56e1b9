import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markedBlock } from '../../installer/edit.ts';
import { hookGroups, launchOf } from '../../installer/hook-entries.ts';
import { hookEntries, installedHooks } from '../../installer/json-edits.ts';
import { removeEntry } from '../../installer/json-text.ts';
import { parseJsonc } from '../../lib/repo/jsonc.ts';

const groups = hookGroups((event) => launchOf(`${event}.cjs`, [], { HOME: '/home/a' }));
const edit = hookEntries('settings.json', groups);
const seeded = { seed: 7, numRuns: 300 };

const group = fc.record({ hooks: fc.array(fc.record({ command: fc.string() }), { maxLength: 2 }) });
const hooks = fc.dictionary(
  fc.constantFrom('Stop', 'SessionStart', 'Notification'),
  fc.array(group, { maxLength: 2 }),
);
const settings = fc.record({ model: fc.string(), hooks, env: fc.constant({ A: '1' }) }, { requiredKeys: [] });
const styles = fc.constantFrom(
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => text.replaceAll('\n', ' // a note, with ] and }\n'),
  (text) => text.replace(/([\]}"])\n/g, '$1,\n'),
  (text) => `/* top */\n${text.replaceAll('\n', '\n/* above */\n')}\n`,
);
const texts = fc
  .tuple(settings, fc.constantFrom(0, 2, 4, '\t'), styles)
  .map(([value, indent, style]) => style(JSON.stringify(value, null, indent)));

test('adding and removing our hooks gives back the same bytes, in any style of JSON', () => {
  fc.assert(
    fc.property(texts, (text) => {
      const added = edit.add(text);
      expect(parseJsonc(added, 'added').hooks.SessionStart.at(-1)).toEqual(groups.SessionStart[0]);
      expect(installedHooks(added)).toEqual(groups);
      expect(edit.add(added)).toBe(added);
      expect(edit.remove(added, text)).toBe(text);
    }),
    seeded,
  );
});

test.each([
  ['[1, 2, 3]', 0, [2, 3]],
  ['[1, 2, 3]', 1, [1, 3]],
  ['[\n  1, // one\n  2, 3\n]', 1, [1, 3]],
  ['[\n  1, // one\n  2]', 1, [1]],
  ['[ // none\n  1 /* only */,\n]', 0, []],
])('removing an item of %j keeps the comments and the other items', (text, at, left) => {
  const rest = removeEntry(text, [at]);
  expect(parseJsonc(rest, 'rest')).toEqual(left);
  expect(rest.match(/\/[/*] \w+/g)).toEqual(text.match(/\/[/*] \w+/g));
});

test('a marked block comes out of any text without a trace', () => {
  const block = markedBlock('AGENTS.md', ['<!-- a -->', '<!-- /a -->'], 'one\ntwo', true);
  const lines = fc.array(fc.constantFrom('', '# Title', 'text'), { maxLength: 5 });
  fc.assert(
    fc.property(lines, fc.constantFrom('\n', '\r\n'), (parts, newline) => {
      const text = parts.join(newline);
      expect(block.add(block.add(text))).toBe(block.add(text));
      expect(block.remove(block.add(text), text)).toBe(text);
    }),
    seeded,
  );
});
