import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { transcriptsAt } from '../../lib/host/transcript-files.ts';
import { readSteps } from '../../lib/host/transcript.ts';
import { scratch } from '../support/scratch.js';
import { transcript } from '../support/transcript.js';

const captured = (name) => transcriptsAt([name], join(import.meta.dirname, 'fixtures/transcripts'));
const stepsOf = ({ files }) => files.flatMap((file) => [...readSteps(file)]);
const prompts = (steps) => steps.filter(({ kind }) => kind === 'prompt').map(({ text }) => text);

test('what the client writes itself is no prompt', () => {
  const steps = stepsOf(captured('compaction')[0]);
  expect(prompts(steps)).toEqual(['Explain the cart total', 'Continue', 'Pick it up again']);
  expect(steps.filter(({ kind }) => kind === 'compaction')).toHaveLength(1);
  expect(steps.find(({ kind }) => kind === 'request').usage).toEqual({
    input: 10,
    output: 50,
    cacheRead: 2000,
    cacheWrite: 300,
    cacheWrite1h: 200,
  });
});

test("a subagent's folder belongs to its parent's conversation", () => {
  const found = captured('subagent');
  expect(found).toHaveLength(1);
  const requests = stepsOf(found[0]).filter(({ kind }) => kind === 'request');
  expect(requests.filter(({ agent }) => agent === 'a211525118ab09711')).toHaveLength(2);
});

test('a half-written last line waits for the next reading', () => {
  const { path } = transcript(scratch()).prompt('one');
  const line = JSON.stringify({ type: 'user', message: { content: 'twö' } });
  const cursor = { offset: 0 };
  appendFileSync(path, line.slice(0, 20));
  expect(prompts([...readSteps(path, cursor)])).toEqual(['one']);
  appendFileSync(path, `${line.slice(20)}\n`);
  expect(prompts([...readSteps(path, cursor)])).toEqual(['twö']);
  expect([...readSteps(path, cursor)]).toEqual([]);
});

test('line ends, byte order marks and lines longer than a chunk change nothing', () => {
  const long = 'é漢'.repeat(200_000);
  const { path } = transcript(scratch()).prompt('first').prompt(long).prompt('last');
  const text = `\ufeff${readFileSync(path, 'utf8').trimEnd().replaceAll('\n', '\r\n')}`;
  for (const encoding of ['utf8', 'utf16le']) {
    writeFileSync(path, text, encoding);
    expect(prompts([...readSteps(path)])).toEqual(['first', long, 'last']);
  }
});

test('entries of any shape are skipped, and those after them read', () => {
  const path = join(scratch().base, 'odd.jsonl');
  const any = fc.jsonValue({ maxDepth: 2 });
  const message = fc.record({ id: any, model: any, usage: any, content: any });
  const entry = fc.record({
    type: fc.constantFrom('assistant', 'user', 'new'),
    message,
    timestamp: any,
    data: any,
  });
  const property = fc.property(fc.array(fc.oneof(any, entry)), (entries) => {
    const lines = [...entries, { type: 'user', message: { content: 'end' } }].map((each) =>
      JSON.stringify(each),
    );
    writeFileSync(path, lines.join('\n'));
    expect([...readSteps(path)].at(-1).text).toBe('end');
  });
  fc.assert(property, { seed: 1 });
});
