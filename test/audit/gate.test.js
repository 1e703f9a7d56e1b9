import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { times, word } from '../logs/sample-logs.js';
import { findProgram } from '../support/programs.js';
import { checkout, scratch } from '../support/scratch.js';

const prose = (lines) =>
  times(lines, (at) => `- Rule ${word(at)}: keep each module small and name it for its job.`);
const MINIFIED = 'var a=1;'.repeat(20_000);
const rulesOf = (repo, ...args) => repo.json(['audit', ...args]).findings.map(({ rule }) => rule);

describe('--base', () => {
  function branched(files) {
    const repo = scratch({ '.claudeignore': '', 'CLAUDE.md': prose(400), ...files });
    repo.git('switch', '-qc', 'work');
    return repo;
  }

  test('reports what a change adds, and not what only moved or what the base has mended since', () => {
    const repo = branched();
    repo.git('switch', '-q', 'main');
    repo.commit('Shorten', { 'CLAUDE.md': '' });
    repo.git('switch', '-q', 'work');
    repo.commit('Add a line', { 'CLAUDE.md': `# Rules\n${prose(400)}` });
    expect(repo.cli(['audit', '--base', 'main'])).toMatchObject({
      status: 0,
      stdout: 'No cost leaks found.\n',
    });
    repo.write({ 'CLAUDE.md': prose(450), 'app.js': MINIFIED });
    expect(rulesOf(repo, '--base', 'main')).toEqual(['large-instructions', 'bulky-files']);
  });

  test('sees a deny rule go', () => {
    const repo = branched({
      '.env': 'API_KEY=abc',
      '.claude/settings.json': '{"permissions": {"deny": ["Read(.env)"]}}',
    });
    repo.commit('Open up', { '.claude/settings.json': '{}' });
    expect(rulesOf(repo, '--base', 'main')).toEqual(['exposed-secrets']);
  });

  test('names a ref that does not exist', () => {
    expect(branched().cli(['audit', '--base', 'gone'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"gone"'),
    });
  });
});

test('settings move limits and ignore findings, and a wrong rule is named', () => {
  const repo = scratch({
    '.claudeignore': '',
    'CLAUDE.md': prose(20),
    'web/app.js': MINIFIED,
    'b.js': MINIFIED,
  });
  const configure = (audit) => repo.write({ 'skimline.json': JSON.stringify({ audit }) });
  configure({ maxInstructionTokens: 100, ignore: [{ rule: 'claudeignore' }, { path: 'web/' }] });
  expect(rulesOf(repo)).toEqual(['large-instructions', 'bulky-files']);
  expect(
    ['warning', 'error', 'never'].map((level) => repo.cli(['audit', '--fail-on', level]).status),
  ).toEqual([1, 0, 0]);
  configure({ ignore: [{ rule: 'bulky' }] });
  expect(repo.cli(['audit']).stderr).toContain('names the rule "bulky"');
});

test('works without git, and writes nothing', () => {
  const repo = scratch({ '.claudeignore': '' }, { git: false });
  expect(rulesOf(repo)).toEqual(['claudeignore']);
  expect(repo.run('ls', ['-A']).stdout).toBe('.claudeignore\n');
});

test("a file's name stays text in every format", () => {
  const repo = scratch({ 'a,b|<i>[x]\n::error::.js': MINIFIED });
  const print = (format) => repo.cli(['audit', '--format', format]).stdout;
  expect(print('text')).not.toMatch(/^::/m);
  expect(print('github').match(/^::.*?::/gm)).toEqual([
    expect.stringMatching(/^::warning file=a%2Cb.*%3A%3Aerror%3A%3A\.js,line=1,title=[^,]*$/),
  ]);
  expect(print('markdown')).toContain('a,b\\|\\<i\\>\\[x\\]');
  const { version, runs } = JSON.parse(print('sarif'));
  const [{ ruleId, locations }] = runs[0].results;
  expect([version, runs[0].tool.driver.rules.some(({ id }) => id === ruleId)]).toEqual(['2.1.0', true]);
  expect(locations[0].physicalLocation.artifactLocation.uri).toBe(
    'a%2Cb%7C%3Ci%3E%5Bx%5D%0A%3A%3Aerror%3A%3A.js',
  );
});

describe('the GitHub Action', () => {
  const actionText = readFileSync(join(checkout, 'action.yml'), 'utf8');
  const action = parse(actionText);

  /** Runs the steps as the runner does, in a shallow clone of the branch `work`. */
  function runAction(repo, given) {
    const cwd = join(repo.base, 'job');
    repo.git('clone', '-q', '--depth=1', '--branch=work', pathToFileURL(repo.root).href, cwd);
    const expand = (text) =>
      text.replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => given[name] ?? action.inputs[name].default);
    const runner = { GITHUB_ACTION_PATH: checkout, GITHUB_STEP_SUMMARY: join(repo.base, 'summary') };
    return action.runs.steps.map((step) => {
      const env = Object.fromEntries(
        Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value)]),
      );
      const options = {
        cwd: join(cwd, expand(step['working-directory'] ?? '.')),
        env: { ...runner, ...env },
      };
      return repo.run('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], options);
    });
  }

  function pullRequest() {
    const repo = scratch({ '.claudeignore': '' });
    repo.git('switch', '-qc', 'work');
    repo.commit('Add a bundle', { 'app.js': MINIFIED });
    return repo;
  }

  test('fetches the base, annotates, writes a summary and SARIF, and fails', () => {
    const repo = pullRequest();
    const steps = runAction(repo, { base: repo.git('rev-parse', 'main').trim(), 'sarif-file': 'out.sarif' });
    expect(steps.map(({ status }) => status)).toEqual([0, 1]);
    expect(steps[1].stdout).toMatch(/^::warning file=app\.js,.*\n1 finding/);
    expect(repo.read('../summary')).toContain('| app.js:1 | bulky-files |');
    expect(JSON.parse(repo.read('../job/out.sarif')).runs[0].results).toHaveLength(1);
  });

  test('reports everything without a base, and can let it pass', () => {
    const [, step] = runAction(pullRequest(), { base: '', 'fail-on': 'error' });
    expect(step).toMatchObject({ status: 0, stdout: expect.stringContaining('2 findings') });
  });

  test.runIf(findProgram('actionlint'))(
    "actionlint passes the manual's recipe and the action's own steps",
    () => {
      const [, recipe] = /```yaml\n([^]*?)```/.exec(readFileSync(join(checkout, 'docs/audit.md'), 'utf8'));
      const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: 'string' }]));
      const steps = {
        on: { workflow_call: { inputs } },
        jobs: { audit: { 'runs-on': 'ubuntu-latest', steps: action.runs.steps } },
      };
      const repo = scratch({
        'action.yml': actionText,
        '.github/workflows/recipe.yml': recipe.replace(/uses: \S+\/skimline@\S+/, 'uses: ./'),
        '.github/workflows/steps.yml': JSON.stringify(steps),
      });
      expect(repo.run('actionlint', [])).toMatchObject({ status: 0, stdout: '' });
    },
  );
});
