import fc from 'fast-check';
import stripAnsi from 'strip-ansi';
import { describe, expect, test } from 'vitest';
import { Distiller, distilText } from '../../lib/logs/distil.ts';
import { passing, realRuns, SERVICE_ERRORS, serviceLog, times, word } from './sample-logs.js';

const distil = (text, maxBytes = 6000, more) => distilText(text, { maxBytes, ...more }).text;
const flat = (text) => stripAnsi(text).replace(/\s+/g, ' ');
const missed = (signals, text) => signals.filter((signal) => !flat(text).includes(signal));
const runs = [...realRuns('known'), ...realRuns('unknown')];
const textOf = (name) => runs.find(({ log }) => log === `${name}.log`).text;

describe('real failing runs', () => {
  test.each(runs)('$log keeps its cause in 1,500 bytes', ({ text, signals }) => {
    expect(missed(signals, distil(text, 1500))).toEqual([]);
  });

  test.each(runs)('$log keeps its cause with no format file', ({ text, signals }) => {
    expect(missed(signals, distil(text, 3000, { formats: [] }))).toEqual([]);
  });

  test.each(runs)('$log keeps its cause inside a CI job', ({ text, signals }) => {
    const job = [
      '##[group]Run ./setup.sh\n##[endgroup]',
      times(300, (at) => `error: optional feature ${word(at)} is not available`),
      '##[group]Run ./check.sh\n./check.sh\nshell: /usr/bin/bash -e {0}\n##[endgroup]',
      `${text}##[error]Process completed with exit code 1.\nPost job cleanup.`,
      times(200, (at) => `Removing the ${word(at)} cache`),
    ];
    const stamped = job.join('\n').replace(/^/gm, 'check\tRun checks\t2026-04-23T04:08:22.8180462Z ');
    const result = distil(stamped, 3000);
    expect(missed([...signals, 'Run ./check.sh', 'exit code 1'], result)).toEqual([]);
    expect(result).not.toContain('2026-04-23');
  });

  test('a failure block stays whole and verbatim', () => {
    const [block] = /^_+ test_discount _+$[^]*?AssertionError$/m.exec(textOf('pytest').replace(/ +$/gm, ''));
    expect(distil(textOf('pytest'))).toContain(block);
  });

  test('an import error is not reported as "no tests collected"', () => {
    expect(distil(textOf('pytest-import'), 900)).toContain("No module named 'shop_billing'");
  });

  test('CRLF gives the same result', () => {
    expect(distil(textOf('go-test').replaceAll('\n', '\r\n'))).toBe(distil(textOf('go-test')));
  });

  test("frames of libraries go before the project's own", () => {
    expect(distil(textOf('jvm'), 700)).toContain('at Shop.price');
    expect(distil(textOf('jvm'), 700)).not.toContain('java.util.stream');
  });
});

describe('tools that cannot run in a test', () => {
  test('a Docker build names the step and what it printed', () => {
    const log =
      times(400, (at) => `#7 ${at}.125 Linking ${word(at)} into place`) +
      '#9 [build 4/6] RUN ./fetch.sh\n#9 0.412 the mirror has moved\n------\n > [build 4/6] RUN ./fetch.sh:\n0.412 the mirror has moved\n------\n' +
      'Dockerfile:12\n  12 | >>> RUN ./fetch.sh\nERROR: failed to solve: process did not complete successfully: exit code: 8\n';
    const signals = ['RUN ./fetch.sh', 'the mirror has moved', 'Dockerfile:12', 'exit code: 8'];
    expect(missed(signals, distil(log, 500))).toEqual([]);
  });

  test('Gradle says what went wrong', () => {
    const log = `> Task :app:test FAILED\n\n* What went wrong:\nExecution failed for task ':app:test'.\n> The toolchain is missing.\n\n${times(400, (at) => `> Task :${word(at)}:jar UP-TO-DATE`)}BUILD FAILED in 9s\n`;
    expect(
      missed([':app:test FAILED', 'The toolchain is missing', 'BUILD FAILED'], distil(log, 500)),
    ).toEqual([]);
  });
});

describe.each([false, true])('a service log (JSON: %s)', (json) => {
  test('of 50,000 tokens comes down to 500 with each distinct error', () => {
    const log = serviceLog(2000, { json });
    expect(log.length).toBeGreaterThan(150_000);
    expect(missed(SERVICE_ERRORS, distil(log))).toEqual([]);
    expect(distil(log).length).toBeLessThan(1500);
  });

  test('has true counts and line numbers, also beyond what memory holds', () => {
    const lines = serviceLog(60_000, { json }).split('\n');
    const refused = lines.flatMap((line, at) => (line.includes('refused') ? at + 1 : []));
    const result = distil(lines.join('\n'));
    expect(missed(SERVICE_ERRORS, result)).toEqual([]);
    expect(result).toContain(`[×${refused.length}, last at line ${refused.at(-1)}]`);
  });
});

test('one message above different traces gives one event for each', () => {
  const trace = (at) =>
    `2026-01-01 10:00:00,123 ERROR Request failed\nTraceback (most recent call last):\n  File "/app/cart.py", line 5, in total\n    price(item)\n${at === 30_000 ? 'shop.SoldOut: no stock' : `ValueError: bad id ${at}`}\n2026-01-01 10:00:00,124 INFO next`;
  const result = distil(times(50_000, trace));
  expect(result).toContain('shop.SoldOut: no stock');
  expect(result).toContain('ValueError: bad id 0');
});

test('an unrecognised error is passed on, and no verdict is invented', () => {
  const result = distil(`${passing(500)}Das Lager ist leer\n${passing(500)}`);
  expect(result).toContain('Das Lager ist leer');
  expect(result).not.toMatch(/success|fail|\bok\b/i);
});

test('a failure far from both ends of a large log comes with its surroundings', () => {
  const filler = times(80_000, (at) => `Copied ${word(at)} to its place`);
  expect(distil(`${filler}loading rates\nfatal: the table is empty\n    see rates.csv\n${filler}`)).toContain(
    'loading rates\nfatal: the table is empty\n    see rates.csv\n',
  );
});

test('a flood of one error with changing values does not hide a rare one', () => {
  const flood = (from) => times(40_000, (at) => `ERROR login failed user=${word(from + at)}`);
  const result = distil(`${flood(0)}ERROR the disk is full\n${flood(40_000)}`);
  expect(result).toContain('ERROR the disk is full');
  expect(result.match(/login failed/g)).toHaveLength(1);
});

test('errors that passing tests log do not crowd out the failed one', () => {
  const logged = times(200, (at) => `ERROR ${word(at)} could not be reached by the test client`);
  const { signals, text } = runs.find(({ log }) => log === 'rspec.log');
  expect(missed(signals, distil(logged + text, 1500))).toEqual([]);
});

test('a long diff from a formatter keeps the name of each file', () => {
  const diff = (file) =>
    `diff --git a/${file} b/${file}\n@@ -1 +1 @@\n${times(150, (at) => `+${word(at)} = ${word(at + 1)}`)}`;
  const result = distil(`${diff('cart.py')}${diff('tax.py')}Process completed with exit code 1.\n`, 1500);
  expect(missed(['a/cart.py', 'a/tax.py'], result)).toEqual([]);
});

test('failures that do not fit are counted', () => {
  const result = distil(
    times(300, (at) => `a.ts(${at + 1},1): error TS2304: Cannot find name 'x'.`),
    1000,
  );
  expect(result).toContain(`also left out: ${300 - result.match(/TS2304/g).length} more`);
});

test('colours, time stamps and redraws go', () => {
  const bar = times(900, (at) => `step ${at}/900`).replaceAll('\n', '\r');
  expect(distil(`[12:00:01] \x1b[31mred\x1b[0m\n${bar}all done\n`)).toMatch(/\]\nred\nall done\n$/);
});

test('secrets are taken out, also a key of many lines', () => {
  const key = `-----BEGIN RSA PRIVATE KEY-----\nkey material\n-----END RSA PRIVATE KEY-----`;
  const result = distil(`${passing(500)}error: login with ghp_${'a1'.repeat(18)} failed\n${key}\n`);
  expect(result).toContain('error: login with [redacted] failed');
  expect(result).not.toContain('key material');
});

describe('for any log', () => {
  const line = fc.oneof(
    fc.constantFrom(...textOf('jest').split('\n').slice(-90), ...textOf('go-test').split('\n').slice(-30)),
    fc.string({ unit: 'grapheme', maxLength: 300 }),
  );
  const logs = fc.array(line, { maxLength: 150, size: 'max' }).map((lines) => lines.join('\n'));
  const check = (...parts) => fc.assert(fc.property(...parts), { seed: 6, numRuns: 120 });

  test('the result keeps its size, and a log that fits is unchanged', () => {
    check(logs, fc.integer({ min: 120, max: 6000 }), (log, maxBytes) => {
      const result = distil(log, maxBytes, { source: 'build.log' });
      expect(Buffer.byteLength(result)).toBeLessThanOrEqual(maxBytes);
      if (Buffer.byteLength(log) <= maxBytes) expect(result).toBe(log);
    });
  });

  test('the result does not depend on the pieces it came in', () => {
    check(logs, fc.integer({ min: 1, max: 99 }), (log, size) => {
      const [bytes, distiller] = [Buffer.from(log), new Distiller({ maxBytes: 900 })];
      for (let at = 0; at < bytes.length; at += size) distiller.push(bytes.subarray(at, at + size));
      expect(distiller.finish().text).toBe(distil(log, 900));
    });
  });

  test('each line is shown or lies in a marked gap', () => {
    check(logs, (log) => {
      const { text, inputLines } = distilText(`${passing(40)}${log}`, { maxBytes: 900 });
      let next = 1;
      for (const shown of text.split('\n').slice(1, -1)) {
        const [, first, last = first] = /^\[… (\d+)(?:-(\d+))?\]$/.exec(shown) ?? [];
        if (first) expect(Number(first)).toBe(next);
        if (!shown.startsWith('[also left out')) next = Number(last ?? next) + 1;
      }
      expect(next).toBe(inputLines + 1);
    });
  });
});
