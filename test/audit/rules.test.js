import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { times, word } from '../logs/sample-logs.js';
import { scratch } from '../support/scratch.js';

const prose = (lines, from = 0) =>
  times(lines, (at) => `- Rule ${word(from + at)}: keep each module small and name it for its job.`);
const places = (repo) =>
  repo.json(['audit']).findings.map(({ rule, path, line }) => `${rule} ${path}:${line}`);
const found = (files) => places(scratch(files));
const settings = (value) => ({ '.claude/settings.json': JSON.stringify(value, null, 2) });
const many = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, at) => entry(at)));

describe('instructions', () => {
  test('imports count towards the limit, once each, also in a cycle', () => {
    const repo = scratch({
      'CLAUDE.md': `${prose(100)}@docs/a.md\n`,
      'docs/a.md': `${prose(200, 100)}@../CLAUDE.md\n`,
    });
    const [finding, ...rest] = repo.json(['audit']).findings;
    expect([finding.rule, finding.path, finding.per, rest]).toEqual([
      'large-instructions',
      'docs/a.md',
      'turn',
      [],
    ]);
    expect(finding.tokens).toBeCloseTo((repo.read('CLAUDE.md') + repo.read('docs/a.md')).length / 3, -1);
  });

  test('what loads on demand does not count', () => {
    expect(
      found({
        'CLAUDE.md': `See \`@docs/a.md\`.\n\n\`\`\`\n@docs/a.md\n\`\`\`\n<!--\n${prose(400)}-->\n`,
        'docs/a.md': prose(400),
        'web/CLAUDE.md': prose(400),
        '.claude/rules/web.md': `---\npaths:\n  - web/**\n---\n${prose(400)}`,
        '.cursor/rules/web.mdc': `---\nalwaysApply: false\n---\n${prose(400)}`,
      }),
    ).toEqual([]);
  });

  test('a file that two agents reach through a link is reported once', () => {
    const repo = scratch({ 'AGENTS.md': prose(400) });
    symlinkSync('AGENTS.md', repo.path('CLAUDE.md'));
    expect(places(repo)).toEqual(['large-instructions AGENTS.md:1']);
  });

  test('a link out of the repository is not followed', () => {
    const repo = scratch({ '../outside.md': prose(400), 'GEMINI.md': '@../outside.md\n' });
    symlinkSync('../outside.md', repo.path('CLAUDE.md'));
    expect(places(repo)).toEqual([]);
  });

  test.each([
    ['LF', (text) => text],
    ['CRLF and a byte order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('a repeat is found within what one agent loads, in %s', (_, save) => {
    const files = {
      'CLAUDE.md': prose(8),
      '.claude/rules/a.md': save(`# Style\n\n${prose(5)}`),
      'GEMINI.md': prose(8),
    };
    expect(found(files)).toEqual(['repeated-instructions .claude/rules/a.md:3']);
  });

  test('paths that are gone are stale, and examples and ignored files are not', () => {
    const repo = scratch({
      'lib/old/tax.py': '',
      'src/cart.py': '',
      '.gitignore': 'src/built.py\nmine.md\n',
    });
    repo.git('rm', '-q', 'lib/old/tax.py');
    const lines = [
      '@docs/gone.md @mine.md @types/node',
      'Tax: `lib/old/tax.py`',
      'Orders: [here](src/order.py), carts in `src/cart.py`',
      'Create `src/coupon.py` for coupons.',
      'See `src/my_module.py`, `src/built.py` and `other/project.py`.',
    ];
    repo.commit('Add instructions', { 'CLAUDE.md': lines.join('\n') });
    expect(places(repo)).toEqual([1, 2, 3].map((line) => `stale-instructions CLAUDE.md:${line}`));
  });
});

describe('the opening context', () => {
  const described = (more = '') =>
    `---\nname: a\n${more}description: Use it: ${'when it fits '.repeat(80)}\n---\nBody`;

  test('long descriptions count, unless the model never sees them', () => {
    const skills = (more) => many(10, (at) => [`.claude/skills/s${at}/SKILL.md`, described(more)]);
    expect(found(skills())).toEqual(['skill-listing .claude/skills/s0/SKILL.md:3']);
    expect(found(skills('disable-model-invocation: true\n'))).toEqual([]);
    expect(found(many(10, (at) => [`.claude/agents/a${at}.md`, described()]))).toEqual([
      'subagent-listing .claude/agents/a0.md:3',
    ]);
    expect(found({ '.claude/agents/a.md': described() + prose(900) })).toEqual([]);
  });

  test('MCP servers count from the fifth', () => {
    const servers = (count) => ({
      '.mcp.json': JSON.stringify({ mcpServers: many(count, (at) => [`s${at}`, {}]) }, null, 2),
    });
    expect([found(servers(4)), found(servers(5))]).toEqual([[], ['mcp-servers .mcp.json:7']]);
  });

  test('a hook needs a time limit where the client waits long for it', () => {
    const group = (more) => [{ hooks: [{ type: 'command', command: 'lint', ...more }] }];
    const hooks = {
      Stop: group(),
      PreToolUse: group({ timeout: 5 }),
      PostToolUse: group({ async: true }),
      UserPromptSubmit: group(),
    };
    expect(found(settings({ hooks }))).toEqual(['hook-timeout .claude/settings.json:6']);
  });
});

describe('files', () => {
  test('bulk is reported until searches are kept out of it', () => {
    const bulk = {
      'web/app.js': 'var a=1;'.repeat(20_000),
      'api/client.go': `// Code generated by a tool. DO NOT EDIT.\n${'var a = 1\n'.repeat(9000)}`,
      'data/rows.csv': '1,2,3,4\n'.repeat(200_000),
      'package-lock.json': 'a'.repeat(200_000),
      'logo.png': Buffer.alloc(2e6),
    };
    expect(found(bulk)).toEqual(
      ['api/client.go', 'data/rows.csv', 'web/app.js'].map((path) => `bulky-files ${path}:1`),
    );
    expect(
      found({
        ...bulk,
        '.ignore': 'data/\n',
        'web/.rgignore': '/app.js\n',
        ...settings({ permissions: { deny: ['Read(api/**)'] } }),
      }),
    ).toEqual([]);
  });

  test('a large source file counts once it changes often', () => {
    const code = 'x = 1\n'.repeat(11_000);
    const repo = scratch({
      'hot.py': code,
      'cold.py': code,
      'skimline.json': '{"audit": {"hotCommits": 3}}',
    });
    for (const end of ['a', 'b']) repo.commit('Change it', { 'hot.py': code + end });
    expect(places(repo)).toEqual(['hot-source hot.py:1']);
  });

  test('a secret file needs a deny rule, also when git ignores it, and its content is never printed', () => {
    const token = `ghp_${'a1'.repeat(18)}`;
    const repo = scratch({
      '.gitignore': '.env\n',
      '.env': `PORT=1\nGH=${token}\n`,
      '.env.example': `GH=${token}\n`,
      '.npmrc': 'fund=false\n',
      'test/a.pem': token,
    });
    expect(places(repo)).toEqual(['exposed-secrets .env:2']);
    expect(repo.cli(['audit', '--json']).stdout).not.toContain(token);
    repo.write(
      settings({ permissions: { deny: [/"(Read.*?)"/.exec(repo.json(['audit']).findings[0].fix)[1]] } }),
    );
    expect(places(repo)).toEqual([]);
  });

  test('.claudeignore has no effect, and the user is told', () => {
    expect(found({ '.claudeignore': 'dist/\n' })).toEqual(['claudeignore .claudeignore:1']);
  });
});

describe('workflows', () => {
  const ACTION = 'uses: anthropics/claude-code-action@v1';
  const rules = (on, step, job = '') =>
    found({
      '.github/workflows/a.yml': `on: ${on}\njobs:\n  review:\n    steps:\n      - ${step}\n    ${job}\n`,
    }).map((each) => each.replace(/ .*:/, ':'));

  test('each missing limit is found at its line', () => {
    expect(rules('push', ACTION)).toEqual([
      'ci-time-limit:3',
      'ci-concurrency:3',
      'ci-every-push:3',
      'ci-turn-limit:5',
    ]);
  });

  test.each([
    [
      '{pull_request: {types: [opened]}}',
      `{${ACTION}, with: {claude_args: --max-turns 9}}`,
      'timeout-minutes: 9',
    ],
    ['{push: {tags: [v*]}}', 'run: timeout 600 claude -p "Write notes" --max-budget-usd 1', ''],
    ['push', 'run: echo claude -p && npm i -g @anthropic-ai/claude-code && claude --version', ''],
    ['push', ACTION, 'if: false'],
    ['[push', ACTION, ''],
  ])('on %s, %s is no leak', (on, step, job) => expect(rules(on, step, job)).toEqual([]));

  test('an agent is also known as a command', () => {
    expect(
      rules('workflow_dispatch', 'run: npx -y @anthropic-ai/claude-code -p "${{ inputs.task }}"'),
    ).toEqual(['ci-time-limit:3', 'ci-turn-limit:5']);
    expect(rules('workflow_dispatch', 'run: codex exec tidy')).toEqual(['ci-time-limit:3']);
  });
});

test('files of the wrong shape give no finding and no error', () => {
  const files = {
    '.mcp.json': '{"mcpServers": 3',
    '.github/workflows/a.yml': 'jobs: {claude: [1], b: {steps: [null, 2]}}',
  };
  expect(found({ ...files, ...settings({ hooks: { Stop: [null, { hooks: 'x' }], A: 1 } }) })).toEqual([]);
});
