/**
 * Critical-signal recall of the distiller, beside a plain tail.
 *
 *   npx tsx evals/logs.ts FOLDER... [--misses]
 *
 * Each folder holds logs, plain or gzipped, and a cases.jsonl of `{"log": name, "signals": [[spelling, ...], ...]}`.
 */
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import stripAnsi from 'strip-ansi';
import * as v from 'valibot';
import { withoutStamp } from '../lib/logs/clean.ts';
import { distilText } from '../lib/logs/distil.ts';
import { readJsonLines } from '../lib/repo/state.ts';
import { decodeText } from '../lib/repo/text.ts';

const Cases = v.array(v.object({ log: v.string(), signals: v.array(v.array(v.string())) }));

const METHODS: Record<string, (text: string, size: number, source: string) => string> = {
  tail: (text, size) => stripAnsi(text).split('\n').map(withoutStamp).join('\n').slice(-size),
  core: (text, maxBytes, source) => distilText(text, { maxBytes, source, formats: [] }).text,
  formats: (text, maxBytes, source) => distilText(text, { maxBytes, source }).text,
};

function flat(text: string): string {
  return stripAnsi(text).replace(/\s+/g, ' ').trim();
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' } },
});
const rows = positionals.flatMap((folder) => {
  const cases = v.parse(Cases, readJsonLines(join(folder, 'cases.jsonl'))).map(({ log, signals }) => {
    const bytes = readFileSync(join(folder, log));
    return { log, signals, text: decodeText(log.endsWith('.gz') ? gunzipSync(bytes) : bytes) };
  });
  return [6000, 1500].map((size) => {
    const recalls = Object.entries(METHODS).map(([method, cut]) => {
      const shares = cases.map(({ log, signals, text }) => {
        const output = flat(cut(text, size, log));
        const missed = signals.filter((spellings) => !spellings.some((each) => output.includes(flat(each))));
        if (values.misses && method !== 'tail' && missed.length > 0)
          console.log(
            size,
            method,
            log,
            missed.map(([first]) => first),
          );
        return 1 - missed.length / signals.length;
      });
      return [method, Number((shares.reduce((sum, share) => sum + share) / shares.length).toFixed(3))];
    });
    return { set: basename(folder), logs: cases.length, characters: size, ...Object.fromEntries(recalls) };
  });
});
console.table(rows);
