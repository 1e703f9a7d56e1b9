import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runAgent, NODE_FOR_PI } from '../support/agents.js';
import { QUESTION, SHOP, shop, snapshot, succeed, timesAnswered } from '../support/installed.js';
import { dist } from '../support/scratch.js';

const REPORTS = Array.from({ length: 24 }, (_, report) => {
  const body = Array.from(
    { length: 40 },
    (_, line) => `    total += rows[${line}].amount * weight_${report}\n`,
  );
  return `def report_${report}(rows, total=0):\n${body.join('')}    return total\n`;
}).join('\n\n');

/** The cause is in the middle, which every client's own cut drops. */
const FAILING_TESTS = `
for (let n = 0; n < 3000; n++) {
  if (n === 700) console.log('AssertionError: expected 41 to equal 42\\n    at total (billing/total.js:7:3)');
  console.log('ok ' + n + ' - adds item ' + n);
}
process.exitCode = 3;`;

const FILES = {
  ...SHOP,
  'reports.py': REPORTS,
  'run.js': FAILING_TESTS,
  'package.json': '{ "scripts": { "test": "node run.js" } }',
};

const TOOLS = {
  codex: {
    run: (cmd) => ['exec_command', { cmd }],
    read: (path) => ['exec_command', { cmd: `cat ${path}` }],
    write: (path) => ['exec_command', { cmd: `echo pass > ${path}` }],
    ranges: 'sed -n',
    exit: 'Process exited with code 3',
  },
  gemini: {
    run: (command) => ['run_shell_command', { command }],
    read: (file_path) => ['read_file', { file_path }],
    write: (file_path) => ['write_file', { file_path, content: 'pass\n' }],
    ranges: 'start_line and end_line',
    exit: 'Exit Code: 3',
  },
  opencode: {
    run: (command) => ['bash', { command }],
    read: (filePath) => ['read', { filePath }],
    write: (filePath) => ['write', { filePath, content: 'pass\n' }],
    ranges: 'offset and limit',
    exit: '',
  },
  pi: {
    run: (command) => ['bash', { command }],
    read: (path) => ['read', { path }],
    write: (path) => ['write', { path, content: 'pass\n' }],
    ranges: 'offset and limit',
    exit: 'Command exited with code 3',
  },
};

describe.each(Object.entries(TOOLS).filter(([name]) => name !== 'pi' || NODE_FOR_PI))(
  'the real %s client',
  (name, { run, read, write, ranges, exit }) => {
    test('gets candidates, an outline that it cannot overwrite unawares, and the cause of a failure', async () => {
      const repo = shop(FILES, { name: 'café shop' });
      succeed(repo, ['install', '--agent', name]);
      const calls = [read('reports.py'), write('reports.py'), read('reports.py'), run('npm test')];
      const { sent, results } = await runAgent(name, repo, QUESTION, calls);
      const [outline, refusal, again, log] = results;

      expect(timesAnswered(sent)).toBe(1);
      expect(outline).toContain('an outline of reports.py');
      expect(outline).toContain(ranges);
      expect(refusal).toContain('shown only as an outline');
      expect(again).toContain('rows[39].amount * weight_23');
      expect(log).toContain('expected 41 to equal 42');
      expect(log).toContain(exit);
      expect(log.length).toBeLessThan(4000);
      expect(repo.git('status', '--porcelain')).toBe('');
      expect(succeed(repo, ['doctor'])).toMatch(/hook +.* pointed to invoice\.py/);
    });

    test('answers once with a global and a local install', async () => {
      const repo = shop();
      succeed(repo, ['install', '--agent', name]);
      succeed(repo, ['install', '--agent', name, '--global', '--no-index']);
      expect(timesAnswered((await runAgent(name, repo, QUESTION)).sent)).toBe(1);
    });
  },
);

test('a patch that adds a file over one seen only as an outline is stopped once', () => {
  const repo = shop(FILES);
  const ask = (request) => {
    const input = JSON.stringify({ session: 'one', cwd: repo.root, ...request });
    return repo.run(process.execPath, [join(dist, 'agent-hook.cjs')], { input }).stdout;
  };
  expect(ask({ kind: 'read', path: 'reports.py', page: REPORTS, sentChars: 100 })).toBe('');
  expect(ask({ kind: 'read', path: 'reports.py', page: REPORTS, sentChars: REPORTS.length })).toContain(
    'an outline',
  );
  const patch =
    '*** Begin Patch\n*** Add File: new.py\n+pass\n*** Add File: reports.py\n+pass\n*** End Patch';
  expect(ask({ kind: 'patch', patch })).toContain('would replace all of reports.py');
  expect(ask({ kind: 'patch', patch })).toBe('');
});

test('--agent all finds those in use, and uninstall takes only ours from JSON, TOML and Markdown', () => {
  const repo = shop({
    ...SHOP,
    '.codex/config.toml': '# mine\nmodel = "fast"\n',
    '.gemini/settings.json':
      '{\r\n  // mine\r\n  "hooks": { "BeforeAgent": [{ "hooks": [{ "command": "mine" }] }] }\r\n}',
    '.cursor/rules/style.mdc': 'Mine.',
    '.github/copilot-instructions.md': 'Mine.',
    'AGENTS.md': '# Mine\n',
  });
  repo.write({ [join(repo.home, '.tabnine/guidelines/mine.md')]: 'Mine.' });
  const before = snapshot(repo.root);
  const { agents, notes } = repo.json(['install', '--agent', 'all', '--instructions', '--no-index']);
  expect(agents).toEqual(['Claude Code', 'Codex CLI', 'Gemini CLI', 'Cursor', 'VS Code Copilot', 'Tabnine']);
  expect(notes.join()).toContain('Git tracks .gemini/settings.json');
  expect(repo.read('.cursor/rules/skimline.mdc')).toMatch(/^---\nalwaysApply: true\n---\n[^]*skimline query/);
  expect(repo.read('AGENTS.md')).toMatch(/^# Mine\n\n<!-- skimline -->/);

  succeed(repo, ['uninstall', '--agent', 'gemini,cursor']);
  expect(repo.git('status', '--porcelain')).toBe(' M AGENTS.md\n');
  expect(existsSync(repo.path('.cursor/rules/skimline.mdc'))).toBe(false);
  expect(repo.json(['install', '--no-index'])).toMatchObject({
    files: [],
    agents: expect.arrayContaining(['Codex CLI']),
  });
  succeed(repo, ['uninstall']);
  expect(snapshot(repo.root)).toEqual(before);
});

test("another agent's broken settings stop only an install for that agent", () => {
  const repo = shop({ ...SHOP, '.gemini/settings.json': '{ broken' });
  succeed(repo, ['install', '--no-index']);
  expect(repo.cli(['install', '--agent', 'gemini']).stderr).toContain('settings.json:1 is not valid JSON');
  expect(repo.cli(['install', '--agent', 'cursor', '--global'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no global install'),
  });
});
