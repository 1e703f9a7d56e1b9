import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scrub } from '../../lib/memory/scrub.ts';
import { redact } from '../../lib/repo/secrets.ts';
import { samples } from '../support/samples.js';
import { scratch } from '../support/scratch.js';
import { stateText } from '../support/state.js';
import { transcript } from '../support/transcript.js';
import { plantedSecrets } from './planted.js';

test('none of 100 pasted secrets reaches the disk, by any way in', () => {
  const planted = [1, 2].flatMap(plantedSecrets);
  expect(planted).toHaveLength(100);
  const repo = scratch();
  const talk = transcript(repo);
  for (const [line] of planted)
    talk
      .prompt(`Try ${line} please`)
      .tool('Bash', { command: line }, `Exit code 1\n${line}`, { failed: true })
      .answer(`I used ${line} there`);
  talk.stop();
  repo.hook('PostCompact', talk.payload);
  expect(repo.cli(['handoff']).status).toBe(0);
  const notes = planted.map(([text], id) => ({ v: 1, kind: 'note', id: `note${id}`, at: 1, text }));
  repo.write({
    'in.jsonl': [{ format: 'skimline-memory', v: 1 }, ...notes]
      .map((each) => JSON.stringify(each))
      .join('\n'),
  });
  expect(repo.json(['memory', 'import', 'in.jsonl']).added).toBe(100);
  for (let at = 0; at < 100; at += 20)
    expect(
      repo.cli([
        'remember',
        planted
          .slice(at, at + 20)
          .map(([line]) => line)
          .join('\n'),
      ]).status,
    ).toBe(0);

  expect(repo.json(['timeline']).conversations[0].turns).toBe(100);
  const written = stateText(repo);
  expect(planted.filter(([, secret]) => written.includes(secret.slice(-10)))).toEqual([]);
});

test.each([
  'Rename calculatePromptAttributionAtStart in cmd/entire/cli/manual_commit_hooks.go:918-1020',
  'TestE2E_AutoCommitStrategy fails on 2026-02-13 08:45:11 with v1.22.333 at 192.168.100.2000',
  'Upgrade @types/node@20.19.43 and clone git@github.com:a/b.git at 3f2a9c1',
  'The token is refreshed hourly and the password is hashed',
  'parseHTTP2FrameHeaderV3 calls convertUtf8ToUtf16Le',
])('ordinary text is kept: %s', (text) => {
  expect(scrub(text, 500)).toBe(text);
});

test('source code passes through redact unchanged', () => {
  const code = [
    'token = next_token(2)',
    'password: string',
    'const secret = process.env.SECRET',
    'hf_hub_download_with_retries()',
    'token:\n  "identifier"',
  ];
  for (const text of [...Object.values(samples), ...code]) expect(redact(text)).toBe(text);
});

test('redact keeps every line in its place', () => {
  const piece = fc.constantFrom(
    ...plantedSecrets(3).map(([line]) => line),
    '\n',
    '\r\n',
    'token:',
    'Bearer',
    ' ',
    '"abcdef123456"',
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = pieces.join('');
    expect(redact(text).split('\n')).toHaveLength(text.split('\n').length);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
