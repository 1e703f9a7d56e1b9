import { expect, test } from 'vitest';
import { estimateTokens } from '../../lib/host/tokens.ts';
import { scratch } from '../support/scratch.js';
import { bashOf, largeModule, NO_REFRESH } from './large-files.js';

const ON = { env: { SKIMLINE_SEARCH_NOTES: '1' } };

function grepOf(pattern, content, path) {
  return {
    tool_name: 'Grep',
    tool_input: { pattern, path, output_mode: 'content' },
    tool_response: { mode: 'content', content, filenames: [] },
  };
}

test.each([
  ['Grep', grepOf('adjustment_for', 'prices.py:406:x')],
  ['Grep in one file', grepOf('adjustment_for', '406:x', 'prices.py')],
  ['grep', bashOf('grep -rn adjustment_for .', './prices.py:406:x')],
  ['rg', bashOf('rg -n adjustment_for prices.py | head', '406:x')],
  ['git grep', bashOf('git grep -n adjustment_for', 'prices.py:406:x')],
])('searches through Bash count as well as the tool: %s gets the enclosing symbol', (_, payload) => {
  const repo = scratch({ 'prices.py': largeModule() });
  expect(repo.hook('PostToolUse', payload)).toBeUndefined();
  const reply = repo.hook('PostToolUse', payload, ON).hookSpecificOutput;
  expect(reply.additionalContext).toContain('prices.py:401-419 def step_20(amount)');
  expect(reply.updatedToolOutput).toBeUndefined();
});

test('a search for a symbol with one small definition adds its source, once', () => {
  const repo = scratch({ 'prices.py': largeModule(), 'copy.py': largeModule() });
  const note = (output) =>
    repo.hook('PostToolUse', grepOf('def round_refund\\(', output), ON).hookSpecificOutput.additionalContext;
  expect(note('prices.py:601:def\ncopy.py:601:def')).not.toContain('619|');
  expect(note('prices.py:601:def')).toContain('619|    return amount');
  expect(note('prices.py:601:def')).not.toContain('619|');
});

test('a hit in a denied file gets no note', () => {
  const repo = scratch({
    'prices.py': largeModule(),
    '.claude/settings.json': '{ "permissions": { "deny": ["Read(prices.py)"] } }',
  });
  expect(repo.hook('PostToolUse', grepOf('round_refund', 'prices.py:601:def'), ON)).toBeUndefined();
});

test('the agent hears, in under 100 tokens, of only the commands that the user has allowed', () => {
  const repo = scratch({ 'a.py': '' });
  function hint(permissions, source = 'startup') {
    repo.write({ '.claude/settings.local.json': JSON.stringify({ permissions }) });
    return repo.hook('SessionStart', { source }, NO_REFRESH)?.hookSpecificOutput?.additionalContext;
  }
  expect(hint({ allow: ['Bash(git *)'] })).toBeUndefined();
  expect(hint({ allow: ['Bash(skimline show:*)'] })).toMatch(/offers: show SYMBOL [^;]*$/);
  expect(hint({ allow: ['Bash(skimline *)'], deny: ['Bash(skimline deps *)'] })).not.toContain('deps');
  expect(estimateTokens(hint({ allow: ['Bash(skimline *)'] }))).toBeLessThan(100);
  expect(hint({ allow: ['Bash(skimline *)'] }, 'resume')).toBeUndefined();
});
