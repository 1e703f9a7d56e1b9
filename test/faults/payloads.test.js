import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { MAX_CONTEXT_CHARS } from '../../lib/host/reply.ts';
import { DEADLINE_MS } from '../../lib/host/runner.ts';
import { succeed } from '../support/installed.js';
import { transcript } from '../support/transcript.js';
import { countOf, hookBundle, LONG, SEED, start } from './runs.js';
import { quietShop, sessionIn } from './session.js';

const words = v.optional(v.string());

/** All that a hook may print. It has no way to say "allow". */
const replyTo = (event) =>
  v.strictObject({
    systemMessage: words,
    decision: v.optional(v.literal('block')),
    reason: words,
    hookSpecificOutput: v.optional(
      v.strictObject({
        hookEventName: v.literal(event),
        additionalContext: v.optional(v.pipe(v.string(), v.maxLength(MAX_CONTEXT_CHARS))),
        updatedInput: v.optional(v.looseObject({})),
        updatedToolOutput: v.optional(v.looseObject({})),
        permissionDecision: v.optional(v.literal('deny')),
        permissionDecisionReason: words,
        suppressOriginalPrompt: v.optional(v.boolean()),
      }),
    ),
  });

const placesIn = (object) =>
  Object.entries(object).flatMap(([key, value]) => [
    [object, key],
    ...(typeof value === 'object' ? placesIn(value) : []),
  ]);

/** The payload with one field, at any depth, changed. */
function changed(payload, at, change, isWanted = () => true) {
  const copy = structuredClone(payload);
  const places = placesIn(copy).filter(([object, key]) => isWanted(object[key]));
  const [object, key] = places[at % places.length];
  object[key] = change(object[key]);
  return JSON.stringify(copy);
}

const isText = (value) => typeof value === 'string';
const oddText = fc.constantFrom('', '.', '..', '\0', '\ud800', '__proto__', 'a'.repeat(5000), '$(', '\r\n');
const oddValue = fc.oneof(fc.jsonValue({ maxDepth: 2 }), oddText, fc.constantFrom(undefined, -1, 1e308));
/** Long runs of these are what slows a careless pattern down. */
const UNITS = [
  '\n',
  '1',
  ...' aA.-_=/\\:("\'`<[{*#@$\r\t漢',
  'a/',
  'a.',
  'a-',
  'aA',
  'a:1 ',
  '\x1b[',
  '| a ',
  '<<a\n',
  'a@',
  '1.',
  ' \n',
];
const unit = fc.constantFrom(...UNITS);
const FREE_TEXT = /^(?:prompt|command|stdout|content|pattern|error|last_assistant_message|compact_summary)$/;
const hugeSize = fc.oneof(
  { arbitrary: fc.constant(2e5), weight: 30 },
  { arbitrary: fc.constant(4e6), weight: 8 },
  fc.constant(7e7),
);

const kind = (name, weight, values, make) => ({
  weight,
  arbitrary: fc.tuple(fc.nat(), values).map(([at, value]) => ({ name, at, value, make })),
});

const damage = fc.oneof(
  kind('wrong value', 45, oddValue, (payload, at, value) => changed(payload, at, () => value)),
  kind('odd ending', 20, fc.oneof(oddText, fc.string({ unit: 'binary' })), (payload, at, value) =>
    changed(payload, at, (text) => text + value, isText),
  ),
  kind(
    'unknown',
    10,
    fc.tuple(fc.constantFrom('hook_event_name', 'tool_name', 'source', 'agent_id', 'new'), fc.string()),
    (payload, _, [key, value]) => JSON.stringify({ ...payload, [key]: value }),
  ),
  kind('truncated', 10, fc.constant(), (payload, at) => {
    const bytes = Buffer.from(JSON.stringify(payload));
    return bytes.subarray(0, at % bytes.length);
  }),
  kind('flipped byte', 7, fc.integer({ min: 1, max: 255 }), (payload, at, value) => {
    const bytes = Buffer.from(JSON.stringify(payload));
    bytes[at % bytes.length] ^= value;
    return bytes;
  }),
  kind(
    'no payload',
    4,
    fc.oneof(fc.uint8Array(), fc.json(), fc.constant('['.repeat(1e5))),
    (_, __, value) => value,
  ),
  kind('huge', 4, fc.tuple(unit, hugeSize), (payload, at, [text, size]) =>
    changed(payload, at, (start) => start + text.repeat(size / text.length), isText),
  ),
);

function faultIn(event, { status, signal, stdout, stderr }) {
  if (signal) return `ended by ${signal}`;
  if (status !== 0 || stderr) return `exit code ${status}: ${stderr}`;
  return stdout && !v.is(replyTo(event), JSON.parse(stdout)) ? `printed ${stdout.slice(0, 300)}` : undefined;
}

test('any payload gets exit code 0, a valid reply or none, within the deadline', LONG, async () => {
  const repo = quietShop();
  succeed(repo, ['install']);
  succeed(repo, ['remember', 'Refunds go through issue_refund']);
  const session = sessionIn(repo);
  const numRuns = countOf('FAULT_PAYLOADS', 100);
  const cases = fc
    .sample(fc.tuple(fc.noBias(fc.constantFrom(...session)), fc.noBias(damage)), { seed: SEED, numRuns })
    .entries();
  const faults = [];
  const counts = { answered: 0 };

  async function work() {
    for (const [round, [[event, fields], { name, at, value, make }]] of cases) {
      const payload = { ...fields, session_id: `s${Math.floor(round / 20)}`, hook_event_name: event };
      const input = make(payload, at, value);
      const result = await start(repo, [hookBundle(event)], { input, timeout: DEADLINE_MS });
      const fault = faultIn(event, result);
      if (fault) faults.push({ round, event, name, value, fault, input: String(input).slice(0, 500) });
      counts[name] = (counts[name] ?? 0) + 1;
      if (result.stdout) counts.answered++;
    }
  }
  await Promise.all([work(), work()]);
  console.info(counts);
  expect(faults).toEqual([]);
  expect(counts.answered).toBeGreaterThan(numRuns / 20);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test(
  'no long run of one pattern, in any text of a payload or a transcript, holds up a hook',
  LONG,
  async () => {
    const repo = quietShop();
    succeed(repo, ['remember', 'Refunds go through issue_refund']);
    const session = sessionIn(repo);
    const faults = [];
    let sent = 0;
    async function send(event, payload, what) {
      const input = JSON.stringify({ ...payload, session_id: `s${sent++}`, hook_event_name: event });
      const fault = faultIn(event, await start(repo, [hookBundle(event)], { input, timeout: DEADLINE_MS }));
      if (fault) faults.push([event, ...what, fault].join(' '));
    }

    for (const [at, text] of UNITS.slice(0, countOf('FAULT_PATTERNS', 2)).entries()) {
      // Three of these in a transcript are still few enough bytes for Stop to read them itself.
      const run = `${text.repeat(2e5 / (Buffer.byteLength(JSON.stringify(text)) - 2))}!`;
      for (const [place, [event, fields]] of session.entries()) {
        const payload = structuredClone(fields);
        for (const [object, key] of placesIn(payload).filter(([, name]) => FREE_TEXT.test(name))) {
          const sound = object[key];
          object[key] += run;
          await send(event, payload, [place, key, JSON.stringify(text)]);
          object[key] = sound;
        }
      }
      const talk = transcript(repo, { session: `long-${at}` }).prompt(`Go ${run}`);
      talk.tool('Bash', { command: `make ${run}` }, 'No.', { failed: true }).answer(run);
      await send('Stop', talk.payload, ['transcript', JSON.stringify(text)]);
    }
    console.info({ sent });
    expect(faults).toEqual([]);
  },
);
