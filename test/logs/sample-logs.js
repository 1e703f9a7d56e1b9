import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Real failing runs: of tools that have a format file (`known`) and of tools that have none (`unknown`). */
export function realRuns(set) {
  const read = (name) => readFileSync(join(import.meta.dirname, 'fixtures', set, name), 'utf8');
  const cases = read('cases.jsonl').trim().split('\n').map(JSON.parse);
  return cases.map(({ log, signals }) => ({ log, text: read(log), signals: signals.flat() }));
}

export const times = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join('');

/** A word without digits that differs for each number, so that lines with it do not fold. */
export const word = (number) => `z${[...String(number)].map((digit) => 'ghjklmnpqr'[digit]).join('')}`;

export const passing = (count) => times(count, (at) => `test_cart.py::test_${word(at)} PASSED`);

export const SERVICE_ERRORS = [
  'connection refused to db-',
  'upstream failed status=502',
  'upstream failed status=504',
  'certificate for payments.internal has expired',
  'disk quota exceeded on /var/spool',
];

export function serviceLog(count, { json = false } = {}) {
  function record(at) {
    const user = word(at % 37);
    if (at === Math.floor(count / 4)) return ['error', SERVICE_ERRORS[3]];
    if (at === Math.floor(count / 2)) return ['fatal', SERVICE_ERRORS[4]];
    if (at % 31 === 7) return ['error', `connection refused to db-${at % 3}:5432`, { user }];
    if (at % 97 === 9) return ['error', 'upstream failed', { status: at % 2 ? 502 : 504 }];
    if (at % 19 === 3) return ['warn', `slow query took ${500 + (at % 400)}ms`];
    return ['info', `GET /api/orders/${at} 200 ${at % 90}ms`, { user }];
  }
  return times(count, (at) => {
    const [level, msg, more] = record(at);
    const time = new Date(1.7e12 + at * 1234).toISOString();
    const fields = {
      ...more,
      request: Math.imul(at + 1, 2654435761)
        .toString(16)
        .slice(1),
    };
    if (json) return JSON.stringify({ time, level, msg, ...fields });
    const pairs = Object.entries(fields).map((pair) => pair.join('='));
    return [time, level.toUpperCase(), `[worker-${at % 8}]`, msg, ...pairs].join(' ');
  });
}
