import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkSyntax } from '../../lib/apply/syntax.ts';
import { CLIENT_VERSIONS, tool, toolResultsOf } from '../support/client.js';
import { textOf } from '../support/mock-model.js';
import { scratch } from '../support/scratch.js';
import { withClient } from './own-client.js';

const CART = 'def cart_total(items):\n    return 0\n';
const TASK = 'Make cart_total in cart.py add up the items';
const shop = (more) =>
  scratch({ 'cart.py': CART, 'tax.py': 'RATE = 7\n', '.gitignore': 'node_modules\n', ...more });

/** A step on a file of the folder that the client says it works in. */
const inCopy = (name, file, input) => (request) =>
  tool(name, {
    file_path: join(/working directory: (\/.*)/.exec(textOf(request))[1].trim(), file),
    ...input,
  });
const editing = (text = 'sum(items)') => [
  inCopy('Read', 'cart.py'),
  inCopy('Edit', 'cart.py', { old_string: '0', new_string: text }),
];

function stateOf(repo) {
  const folders = readdirSync(repo.env.TMPDIR).filter((name) => name.startsWith('skimline'));
  return [
    repo.git('status', '--porcelain'),
    repo.git('diff', 'HEAD'),
    repo.git('worktree', 'list'),
    repo.git('branch'),
    folders,
  ];
}

test.each(CLIENT_VERSIONS)(
  'the %s client works on uncommitted files too, and the tree is patched',
  async (version) => {
    const repo = shop();
    repo.write({
      'cart.py': `# mine\n${CART}`,
      'notes.txt': 'new',
      'tax.py': 'RATE = 8\n',
      'node_modules/a/b.js': 'dependency',
    });
    repo.git('add', 'tax.py');
    const script = [
      ...editing(),
      inCopy('Write', 'docs/größe.md', { content: 'Sums.\n' }),
      'I summed the items.',
    ];
    const check = 'grep -q sum cart.py && test -f notes.txt && rm node_modules/a/b.js && touch left-over';
    const { status, stdout, stderr, requests } = await withClient(
      repo,
      ['apply', TASK, '--yes', '--check', check],
      script,
      version,
    );
    expect([status, stderr]).toEqual([0, expect.stringContaining('This calls a model')]);
    expect(textOf(requests[0].messages)).toMatch(new RegExp(`${TASK}[^]*cart\\.py:\\d+-\\d+`));
    expect(requests[0].tools.map(({ name }) => name)).not.toContain('Bash');
    expect(stdout).toMatch(/I summed the items\.[^]*\+ {4}return sum\(items\)[^]*Check: passed/);
    expect(repo.read('cart.py')).toBe(`# mine\n${CART.replace('0', 'sum(items)')}`);
    expect(repo.read('docs/größe.md') + repo.read('node_modules/a/b.js')).toBe('Sums.\ndependency');
    expect(repo.git('status', '--porcelain')).toBe(' M cart.py\nM  tax.py\n?? docs/\n?? notes.txt\n');
    expect(repo.git('worktree', 'list').trim().split('\n')).toHaveLength(1);
  },
);

test.each([
  ['no confirmation', [], editing(), '--yes was not given'],
  ['a file that does not parse', ['--yes'], editing('sum(items'), 'does not parse: cart.py:'],
  ['a failing check', ['--yes', '--check', 'echo > tax.py; exit 3'], editing(), 'check failed (exit code 3)'],
  ['no change', ['--yes'], ['Nothing to do.'], 'changed no file'],
  ['too many turns', ['--yes', '--max-turns', '2'], [...editing(), ...editing()], 'not done after 2 turns'],
])('%s leaves the tree untouched', async (_, args, script, message) => {
  const repo = shop();
  const before = stateOf(repo);
  const { status, stderr } = await withClient(repo, ['apply', TASK, ...args], script);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(stateOf(repo)).toEqual(before);
  const [, patch] = /The patch is in (.*)/.exec(stderr) ?? [];
  if (patch) repo.git('apply', '--check', patch);
});

test('a file that the user changes meanwhile is not patched', async () => {
  const repo = shop();
  const meanwhile = () => (repo.write({ 'cart.py': `${CART}\n\n\n\n# mine\n` }), 'Done.');
  const { stderr } = await withClient(repo, ['apply', TASK, '--yes'], [...editing(), meanwhile]);
  expect(stderr).toContain('cart.py changed while the model worked');
  expect(repo.read('cart.py')).toContain('return 0');
});

test.each(CLIENT_VERSIONS)(
  "the %s client reaches neither denied files nor the user's own tree",
  async (version) => {
    const repo = shop({ 'private/key.txt': 'hidden words' });
    repo.write({
      '.claude/settings.local.json': '{"permissions": {"deny": ["Read(./private/**)"]}}',
      '../home/.claude/settings.json': '{"permissions": {"allow": ["Edit", "Write"]}}',
    });
    const script = [
      inCopy('Read', 'private/key.txt'),
      tool('Write', { file_path: repo.path('direct.py'), content: 'a' }),
      ...editing(),
    ];
    const { status, requests } = await withClient(repo, ['apply', TASK, '--yes'], script, version);
    expect(toolResultsOf(requests.at(-1)).map(({ isError }) => isError)).toEqual([true, true, false, false]);
    expect([status, existsSync(repo.path('direct.py')), repo.read('private/key.txt')]).toEqual([
      0,
      false,
      'hidden words',
    ]);
  },
);

test('what it needs is named', () => {
  expect(scratch({ 'a.py': '' }, { git: false }).cli(['apply', TASK]).stderr).toContain(
    'needs a git repository',
  );
  expect(scratch().cli(['apply', TASK]).stderr).toContain('needs a first commit');
  expect(shop().cli(['apply', ' ']).status).toBe(2);
});

test('only syntax errors that the change brings count', async () => {
  const change = (path, before, after) => ({ path, before, after });
  const changes = [
    change('a.json', '{}', '{"a": 1,}'),
    change('b.yml', 'a: 1', 'a: [1'),
    change('c.toml', undefined, 'a = '),
    change('d.ts', 'let a = 1;', 'let a = 1;\nlet = = 2;'),
    change('e.py', 'def f(:\n', 'def f(:\n# known\n'),
    change('f.sh', '', 'if'),
  ];
  expect(await checkSyntax(changes)).toEqual({
    broken: ['a.json:1', 'b.yml:1', 'c.toml:1', 'd.ts:2'],
    parsed: 1,
    unknown: ['f.sh'],
  });
});
