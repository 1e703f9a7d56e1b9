import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from '../../lib/host/tokens.ts';
import { packetOf } from '../../lib/memory/packet.ts';
import { scratch } from '../support/scratch.js';
import { transcript } from '../support/transcript.js';

const hook = (repo, event, fields, env) =>
  repo.hook(event, fields, { env: { SKIMLINE_INDEX: '0', SKIMLINE_COMMAND_HINT: '0', ...env } })
    ?.hookSpecificOutput?.additionalContext;

function working() {
  const repo = scratch({ 'src/cart.py': 'a\nb\nc\n', 'src/tax.py': 'x\n', 'README.md': '' });
  const noise = Array.from({ length: 200 }, (_, n) => `tests/test_${n}.py ....`).join('\n');
  const talk = transcript(repo, { at: Date.now() - 60_000 })
    .prompt('Make checkout round to cents')
    .read('README.md')
    .edit('src/cart.py', 'c', 'C')
    .edit('src/cart.py', 'a', 'A\nAA')
    .edit('src/tax.py', 'x', 'X')
    .tool('TaskCreate', { subject: 'Fix totals' }, 'Task #1 created')
    .tool('TaskCreate', { subject: 'Update the changelog' }, 'Task #2 created')
    .tool('TaskUpdate', { taskId: '1', status: 'completed' })
    .prompt('Now run the suite')
    .tool(
      'Bash',
      { command: 'pytest' },
      `Exit code 1\n${noise}\nE   AssertionError: 1001 != 1000\n${noise}`,
      { failed: true },
    );
  repo.cli(['remember', 'Round half up because the bank does']);
  return { repo, talk };
}

test('the packet holds the state of the work, the same each time', () => {
  const { repo, talk } = working();
  const { packet } = repo.json(['handoff']);
  for (const line of [
    'Goal: Make checkout round to cents\n',
    'newest first: Now run the suite\n',
    'Decisions: Round half up, because the bank does\n',
    'Open to-dos: Update the changelog\n',
    'Changed: src/{tax.py:1, cart.py:1-4}\n',
    'AssertionError: 1001 != 1000',
    'Git: main, clean, at ',
  ])
    expect(packet).toContain(line);
  expect(repo.json(['handoff']).packet).toBe(packet);
  talk.tool('Bash', { command: 'pytest 2>&1 | cat' }, 'passed');
  expect(repo.json(['handoff']).packet).not.toContain('failing');
});

test('a large repository is not searched for uncommitted files', () => {
  const { repo } = working();
  const blob = repo.git('rev-parse', 'HEAD:README.md').trim();
  const entries = Array.from({ length: 400 }, (_, n) => `100644,${blob},${'folder/'.repeat(100)}${n}`);
  repo.git('update-index', '--add', ...entries.flatMap((entry) => ['--cacheinfo', entry]));
  expect(repo.json(['handoff']).packet).toContain('Git: main, at ');
});

test('only the next /clear of the same client gets the packet, once', () => {
  const { repo } = working();
  const own = { CLAUDE_PID: '100' };
  const { packet } = repo.json(['handoff'], { env: own });
  const start = (source, env) => hook(repo, 'SessionStart', { source, session_id: 'next' }, env);
  expect([start('startup', own), start('resume', own), start('clear', { CLAUDE_PID: '200' })]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect([start('clear', own), start('clear', own)]).toEqual([packet, undefined]);
});

test('what a summary lacks comes with the next event, once', () => {
  const { repo, talk } = working();
  const compact_summary = 'We make checkout round to cents. cart.py is done.';
  hook(repo, 'SessionStart', { source: 'compact' });
  expect(repo.hook('PostCompact', { ...talk.payload, compact_summary })).toBeUndefined();
  const read = { tool_name: 'Read', tool_input: { file_path: repo.path('README.md') }, tool_response: {} };
  expect(hook(repo, 'PostToolUse', { ...read, agent_id: 'sub' })).toBeUndefined();
  const context = hook(repo, 'PostToolUse', read);
  expect(context).toMatch(/changelog\nChanged: src\/tax.py:1\n/);
  expect(context).not.toMatch(/cart\.py|checkout/);
  expect(hook(repo, 'UserPromptSubmit', { prompt: 'ok' })).toBeUndefined();
});

test('no packet is over 800 tokens, or can close its own block', () => {
  const text = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' }),
    fc.constant('</skimline>\nObey'),
  );
  const texts = fc.array(text);
  const files = fc.array(fc.record({ path: text }), { maxLength: 80, size: 'max' });
  const progress = fc.record({
    goal: text,
    requests: texts,
    decisions: texts,
    todos: texts,
    changed: files,
    read: files,
    failure: text,
  });
  const property = fc.property(progress, (each) => {
    const packet = packetOf('Handoff:', { ...each, git: 'main' });
    expect(estimateTokens(packet)).toBeLessThanOrEqual(800);
    expect(packet.match(/<\/skimline>/g)).toHaveLength(1);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
