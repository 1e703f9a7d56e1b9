import fc from 'fast-check';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as pause } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { classifyShell } from '../../lib/host/shell.ts';
import { readSteps } from '../../lib/host/transcript.ts';
import { entriesOf } from '../../lib/ledger/entries.ts';
import { distilText } from '../../lib/logs/distil.ts';
import { printedLogFile, printsLog } from '../../lib/logs/log-commands.ts';
import { checkout, scratch } from '../support/scratch.js';
import { SHOP } from '../support/shop.js';
import { transcript } from '../support/transcript.js';
import { countOf, LONG, SEED } from './runs.js';

/** The pause lets the test runner's own messages through during a long run. */
function fuzz(input, check, share = 1) {
  const property = fc.asyncProperty(input, async (value) => (check(value), pause()));
  return fc.assert(property, { seed: SEED, numRuns: share * countOf('FUZZ_RUNS', 60) });
}

/** A real sample with some stretches replaced by other parts of it, or by noise. */
function mutantsOf(sample, noise) {
  const place = fc.noBias(fc.nat(sample.length));
  const insert = fc.oneof(
    noise,
    fc.tuple(place, fc.nat(300)).map(([at, length]) => sample.slice(at, at + length)),
  );
  return fc
    .array(fc.tuple(place, fc.nat(40), insert), { maxLength: 30 })
    .map((edits) =>
      edits.reduce((text, [at, length, part]) => text.slice(0, at) + part + text.slice(at + length), sample),
    );
}

test('a mangled log of any tool is distilled within its budget', LONG, () => {
  const folder = join(checkout, 'test/logs/fixtures/known');
  const noise = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('\r', '\n', '\x1b[', '{"level":', '##[group]', '\0'),
  );
  const logs = readdirSync(folder)
    .filter((name) => name.endsWith('.log'))
    .map((name) => mutantsOf(readFileSync(join(folder, name), 'utf8').slice(-6000), noise));
  return fuzz(fc.tuple(fc.oneof(...logs), fc.integer({ min: 200, max: 4000 })), ([log, maxBytes]) => {
    const { text } = distilText(log, { maxBytes });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(maxBytes);
    expect(text).not.toBe('');
  });
});

test('a mangled transcript gives sound counts, and the entries after the damage', LONG, () => {
  const talk = transcript(scratch(SHOP), { at: 0 })
    .prompt('Go')
    .read('shop/tax.py')
    .edit('shop/tax.py', 'RATES', 'RATE');
  const { path } = talk.tool('Bash', { command: 'cat a | grep b' }).compact().answer('Done.', { read: 9 });
  const sample = readFileSync(path, 'utf8');
  const values = [...sample.matchAll(/(?<=":)(?:"(?:[^"\\]|\\.)*"|\d+)/g)];
  const odd = fc.oneof(fc.json({ maxDepth: 1 }), fc.constantFrom('-1', '1e999', 'null', '[null]'));
  const wrongValues = fc
    .array(fc.tuple(fc.noBias(fc.nat(values.length - 1)), odd), { maxLength: 20 })
    .map((changes) => {
      const byPlace = new Map(changes);
      const replace = (text, { index, 0: value }, at) =>
        text.slice(0, index) + (byPlace.get(at) ?? value) + text.slice(index + value.length);
      return values.reduceRight(replace, sample);
    });
  return fuzz(
    fc.oneof(wrongValues, mutantsOf(sample, fc.string())),
    (text) => {
      writeFileSync(path, `${text}\n{"type":"user","message":{"content":"end"}}\n`);
      const steps = [...readSteps(path)];
      expect(steps.at(-1).text).toBe('end');
      const counts = entriesOf(steps, String).flatMap(({ usage, at }) => [
        Math.abs(at),
        ...Object.values(usage ?? {}),
      ]);
      expect(counts.filter((count) => !(count >= 0 && count < Infinity))).toEqual([]);
    },
    3,
  );
});

test('any command line is classified, and a whole-file read is one plain command', LONG, () => {
  const word = fc.constantFrom(
    ...'cat sed -n head -5 grep -e rg git cd .. tee cp mv env A=1 sudo xargs bash -c npm test a.py b.log 1,5p constructor __proto__'.split(
      ' ',
    ),
    ...'| || && ; & > >> 2>&1 < << <<- <<< EOF ( ) $( ${ ` " \' \\ # * ~ $A {a,b} \n'.split(' '),
  );
  const line = fc.array(
    fc.tuple(fc.oneof({ arbitrary: word, weight: 9 }, fc.string()), fc.constantFrom(' ', ' ', '')),
    { maxLength: 12 },
  );
  return fuzz(
    line.map((parts) => parts.flat().join('')),
    (text) => {
      const { wholeFile, commands, reads, overwrites, edits, dynamic } = classifyShell(text);
      for (const path of [...reads.map(({ path }) => path), ...overwrites, ...edits])
        expect(path).toBeTypeOf('string');
      // Its errors may go to a file, as in `cat a.py 2> b.log`: what it prints is still the whole file.
      const outputs = commands.flatMap((command) => command.outputs);
      const diverted = outputs.filter(({ stream }) => stream === 'stdout');
      if (wholeFile) expect([commands.length, diverted, dynamic]).toEqual([1, [], false]);
      expect(printsLog(text)).toBeTypeOf('boolean');
      expect(printedLogFile(text) ?? '').toBeTypeOf('string');
    },
    10,
  );
});
