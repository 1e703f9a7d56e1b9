import ignore from 'ignore';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../lib/syntax/language.ts';
import { payoff } from '../../lib/views/outline/gain.ts';
import { readFilters } from '../../lib/views/outline/calls.ts';
import { conversationOf } from '../../lib/host/conversation.ts';
import { scratch } from '../support/scratch.js';
import { bashOf, largeModule, NO_REFRESH, readOf } from './large-files.js';

function shop(files = {}) {
  const repo = scratch({ 'prices.py': largeModule(), ...files });
  const after = (payload, options) => repo.hook('PostToolUse', payload, options)?.hookSpecificOutput;
  return {
    ...repo,
    after,
    ask: (prompt) => repo.hook('UserPromptSubmit', { prompt }, NO_REFRESH),
    outline: (file = 'prices.py', fields = {}) =>
      after({ ...readOf(repo, file), ...fields })?.updatedToolOutput?.file.content,
    denial: (tool_name, tool_input, fields) =>
      repo.hook('PreToolUse', { tool_name, tool_input, tool_use_id: 'call-2', ...fields })?.hookSpecificOutput
        .permissionDecisionReason,
  };
}

describe('an outline', () => {
  test('lists every symbol, holds what the prompt names, and gives only true lines', () => {
    const repo = shop();
    repo.ask('round_refund is off by a cent');
    const outline = repo.outline();
    const lines = largeModule().split('\n');
    expect(outline.match(/^\d+-\d+ def /gm)).toHaveLength(50);
    expect(outline).toContain('601-619 def round_refund(amount)');
    expect(outline).toContain('619|    return amount');
    for (const [, number, line] of outline.matchAll(/^(\d+)\|(.*)$/gm)) expect(line).toBe(lines[number - 1]);
    expect(outline.length).toBeLessThan(largeModule().length / 3);
  });

  test.each([
    ['a line in the prompt', (repo) => repo.ask('see prices.py:705')],
    ['a search', (repo) => repo.after(bashOf('grep -rn step_35 .', './prices.py:701:def step_35(amount):'))],
    [
      'a failure',
      (repo) => repo.hook('PostToolUseFailure', { ...bashOf('make'), error: 'File "prices.py", line 705' }),
    ],
  ])('holds the part that %s points to', (_, point) => {
    const repo = shop();
    expect(repo.outline('prices.py', { session_id: 'other' })).not.toContain('705|');
    point(repo);
    expect(repo.outline()).toContain('705|');
  });

  test('is the same from the index, and for CRLF with a byte order mark', () => {
    const plain = shop().outline();
    const indexed = shop();
    indexed.cli(['index']);
    expect(indexed.outline()).toBe(plain);
    const windows = shop({ 'prices.py': `\ufeff${largeModule().replaceAll('\n', '\r\n')}` });
    const payload = readOf(windows, 'prices.py');
    payload.tool_response.file.content = largeModule();
    expect(windows.after(payload).updatedToolOutput.file.content).toBe(plain);
  });

  test('leaves out a part with a secret, and stores no word of the prompt', () => {
    const key = `ghp_${'a1B2'.repeat(9)}`;
    const repo = shop({ 'prices.py': largeModule().replace('round_refund-3', key) });
    repo.ask('round_refund mishandles marmalade');
    expect(repo.outline()).not.toContain(key);
    expect(repo.read(join(repo.stateDir, 'conversations/session-1.main.jsonl'))).not.toContain('marmalade');
  });

  test('describes lock files, minified files and huge JSON by their shape', () => {
    const entries = Array.from({ length: 3000 }, (_, at) => [
      `node_modules/p${at}`,
      { version: `1.${at}.0` },
    ]);
    const repo = shop({
      'package-lock.json': JSON.stringify(
        { lockfileVersion: 3, packages: Object.fromEntries(entries) },
        null,
        1,
      ),
      'app.js': `${'function a(b){return b+1};'.repeat(1000)}\n`.repeat(2),
    });
    expect(repo.outline('package-lock.json')).toMatch(/a lock file[^]*"packages": object of 3000/);
    expect(repo.outline('app.js')).toContain('generated or minified');
  });

  test('replaces a plain cat, and is never longer than the preview of a cut one', () => {
    const repo = shop({ 'src/small.py': largeModule(24) });
    const cut = bashOf('cat prices.py', largeModule().slice(0, 30_000), {
      persistedOutputPath: '/x',
      persistedOutputSize: 1,
    });
    const { updatedToolOutput } = repo.after(cut);
    expect(Object.keys(updatedToolOutput).sort()).toEqual(['interrupted', 'stderr', 'stdout']);
    expect(updatedToolOutput.stdout).toContain('601-619');
    expect(updatedToolOutput.stdout.length).toBeLessThan(2200);

    repo.write({ 'skimline.json': '{ "outlines": { "minPayoff": 0 } }' });
    const moved = { ...bashOf('cd src && cat small.py', largeModule(24).trim()), cwd: repo.path('src') };
    expect(repo.after({ ...moved, tool_input: { command: 'cat small.py | tac' } })).toBeUndefined();
    expect(repo.after(moved).updatedToolOutput.stdout).toContain('an outline of src/small.py');
  });
});

describe('a read passes through whole', () => {
  test('when it is made again, and is outlined anew only after a compaction', () => {
    const repo = shop();
    expect([repo.outline(), repo.outline(), repo.outline()].map(Boolean)).toEqual([true, false, false]);
    expect(repo.outline('prices.py', { agent_id: 'helper' })).toBeDefined();
    repo.hook('SessionStart', { source: 'compact' }, NO_REFRESH);
    expect(repo.outline()).toBeDefined();
  });

  test('for ranges, instructions, docs, data, small files and files that parse badly', () => {
    const prose = '# Rules\n\nKeep prices in cents, and round only once at the end.\n'.repeat(900);
    const files = {
      'CLAUDE.md': prose,
      'notes.txt': prose,
      'a.ipynb': JSON.stringify({ cells: [prose] }),
      'words.json': JSON.stringify(prose.split('\n'), null, 1),
      'small.py': largeModule(10),
      'broken.go': largeModule(),
    };
    const repo = shop(files);
    for (const file of Object.keys(files)) expect(repo.outline(file), file).toBeUndefined();
    for (const input of [{ offset: 1 }, { limit: 2000 }, { limit: 1 }, { allow_large: true }])
      expect(repo.after(readOf(repo, 'prices.py', input))).toBeUndefined();
  });

  test('when the file changed after the tool read it, or outlines are switched off', () => {
    const repo = shop();
    const payload = readOf(repo, 'prices.py');
    expect(repo.after(payload, { env: { SKIMLINE_OUTLINES: '0' } })).toBeUndefined();
    repo.write({ 'prices.py': `import os\n${largeModule()}` });
    expect(repo.after(payload)).toBeUndefined();
  });

  test("when the guard's state cannot be stored", () => {
    const repo = shop();
    mkdirSync(repo.stateDir, { recursive: true });
    writeFileSync(join(repo.stateDir, 'conversations'), '');
    expect(repo.outline()).toBeUndefined();
  });

  test('when the extra turns would cost more than it saves', () => {
    const at = (contextTokens, model = 'claude-opus-4-6') =>
      payoff(20_000, 0.6, { conversation: conversationOf([{ kind: 'usage', model, contextTokens }]) });
    expect(at(30_000)).toBeGreaterThan(1);
    expect(at(170_000)).toBeLessThan(1);
    expect(at(170_000, 'claude-fable-5-1')).toBeGreaterThan(at(170_000));
  });
});

describe('overwriting a file seen only as an outline', () => {
  test.each([
    'echo x > prices.py',
    "cat <<'END' >./prices.py\nx\nEND",
    'make | tee prices.py',
    'make &> prices.py',
    'make 1>prices.py',
  ])('is stopped once, never twice: %j', (command) => {
    const repo = shop();
    expect(repo.denial('Bash', { command })).toBeUndefined();
    repo.outline();
    expect(repo.denial('Bash', { command })).toContain('only as an outline');
    expect(repo.denial('Bash', { command })).toBeUndefined();
  });

  test('is free for another agent, for an append, and after a whole read', () => {
    const repo = shop();
    const write = { file_path: repo.path('prices.py'), content: '' };
    repo.outline();
    expect(repo.denial('Write', write, { agent_id: 'helper' })).toBeUndefined();
    expect(repo.denial('Bash', { command: 'echo x >> prices.py; ls > other.txt' })).toBeUndefined();
    repo.outline();
    expect(repo.denial('Write', write)).toBeUndefined();
  });
});

test('a Read over 256 KB says that it was narrowed, in case the second hook fails', () => {
  const repo = shop({ 'prices.py': largeModule(400) });
  const call = {
    tool_name: 'Read',
    tool_use_id: 'call-1',
    tool_input: { file_path: repo.path('prices.py') },
  };
  const reply = repo.hook('PreToolUse', call).hookSpecificOutput;
  expect(reply.updatedInput).toEqual({ ...call.tool_input, limit: 1 });
  expect(reply.additionalContext).toContain('or else its first line');
  expect(reply.permissionDecision).toBeUndefined();
});

test('the Read filters cover each language once, and no docs or images', () => {
  const endings = LANGUAGES.filter(({ load }) => load).flatMap(({ extensions }) => extensions);
  const matches = (file) =>
    readFilters().filter((tool) => ignore().add(tool.if.slice('Read('.length, -1)).ignores(file)).length;
  for (const ending of [...endings, 'json', 'lock']) expect(matches(`src/a.${ending}`), ending).toBe(1);
  for (const ending of ['md', 'png', 'ipynb', 'yml']) expect(matches(`src/a.${ending}`), ending).toBe(0);
});
