import { join } from 'node:path';
import { expect } from 'vitest';
import { dist } from '../support/scratch.js';
import { SHOP, shop } from '../support/shop.js';
import { transcript } from '../support/transcript.js';
import { bashOf, largeModule, readOf } from '../views/large-files.js';
import { hookBundle } from './runs.js';

const passing = Array.from({ length: 500 }, (_, at) => `tests/test_cart.py::test_case_${at} PASSED`);
const LOG = `${passing.join('\n')}\nerror: the quokka total is 90, should be 81\n${passing.join('\n')}\n`;
export const FILES = { ...SHOP, 'prices.py': largeModule(), 'build.log': LOG };
export const PROMPT = 'Where is issue_refund?';

/** One sound payload for each way into the hooks, as [event, fields], for a repository that holds FILES. */
export function sessionIn(repo, options) {
  const talk = transcript(repo, options)
    .prompt(PROMPT)
    .read('shop/cart.py')
    .edit('shop/tax.py', 'RATES = {"de": 0.19}', 'RATES = {}')
    .answer('It is in refunds.py.', { input: 100 });
  const call = (tool_name, tool_input) => ({ tool_name, tool_input, tool_use_id: 'call-2' });
  const events = [
    ['SessionStart', { source: 'startup', model: 'claude-opus-4-6' }],
    ['UserPromptSubmit', { prompt: PROMPT }],
    ['PreToolUse', call('Agent', { prompt: 'Find compute_total', subagent_type: 'Explore' })],
    ['PreToolUse', call('Read', { file_path: repo.path('prices.py') })],
    ['PostToolUse', readOf(repo, 'prices.py')],
    ['PreToolUse', call('Write', { file_path: repo.path('prices.py'), content: '' })],
    ['PreToolUse', call('Bash', { command: 'echo 1 > prices.py' })],
    ['PostToolUse', bashOf('cat prices.py', FILES['prices.py'])],
    ['PostToolUse', bashOf('pytest -v', LOG)],
    ['PostToolUse', readOf(repo, 'build.log')],
    ['PostToolUse', bashOf('grep -rn tax_rate .', './shop/tax.py:4:def tax_rate(country):')],
    ['PostToolUse', { ...call('Grep', { pattern: 'Cart' }), tool_response: { content: 'shop/cart.py:4:x' } }],
    ['PostToolUseFailure', { ...call('Bash', { command: 'make' }), error: 'Exit code 1\nprices.py:705: no' }],
    ['Stop', { last_assistant_message: 'It is in refunds.py.' }],
    ['UserPromptSubmit', { prompt: '/find tax_rate' }],
    ['PostCompact', { compact_summary: 'The work so far.' }],
    ['SessionStart', { source: 'clear' }],
  ];
  return events.map(([event, fields]) => [event, { ...talk.payload, ...fields }]);
}

/** An indexed repository whose hooks start no refresh. */
export function quietShop(files = FILES) {
  const repo = shop(files);
  repo.env.SKIMLINE_INDEX = '0';
  return repo;
}

/** All that the hooks of one conversation print. `run` starts a bundle. */
export function converse(repo, run, session = sessionIn(repo)) {
  return session
    .map(([event, fields]) => {
      const input = JSON.stringify({ ...fields, hook_event_name: event });
      const { status, stdout, stderr } = run([hookBundle(event)], { input });
      expect([event, status, stderr]).toEqual([event, 0, '']);
      return stdout && JSON.stringify(JSON.parse(stdout));
    })
    .join('\n');
}

export const runner =
  (repo, env) =>
  ([bundle, ...args], options) =>
    repo.run(process.execPath, [join(dist, bundle), ...args], { ...options, env });
