import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LOCAL, snapshot, succeed } from '../support/installed.js';
import { dist, scratch } from '../support/scratch.js';
import { searchable } from '../support/shop.js';
import { transcript } from '../support/transcript.js';
import { converse, FILES, PROMPT, quietShop, runner, sessionIn } from './session.js';

const NOBODY = 65534;

/** Each makes writes fail, and gives a way to run bundles meanwhile and a way to end it. */
const OBSTACLES = {
  'a full disk': (repo) => ({
    cause: /EFBIG/,
    run: ([bundle, ...args], options) =>
      repo.run(
        'sh',
        ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, join(dist, bundle), ...args],
        options,
      ),
    lift() {},
  }),
  'a read-only state folder'(repo) {
    // Root may write anywhere, and nobody else may be able to reach the build.
    const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
    const [build, locked] = [join(repo.base, 'build'), [repo.stateDir, repo.path('.claude')]];
    cpSync(dist, build, { recursive: true });
    if (user.uid) repo.run('chown', ['-R', `${NOBODY}:${NOBODY}`, repo.base]);
    repo.run('chmod', ['-R', 'a-w', ...locked]);
    function lift() {
      repo.run('chmod', ['-R', 'u+w', ...locked]);
      if (user.uid) repo.run('chown', ['-R', '0:0', repo.base]);
    }
    onTestFinished(lift);
    return {
      cause: /EACCES/,
      run: ([bundle, ...args], options) =>
        repo.run(process.execPath, [join(build, bundle), ...args], { ...options, ...user }),
      lift,
    };
  },
};

describe.skipIf(process.platform === 'win32')('when nothing can be written', () => {
  test.each(Object.keys(OBSTACLES))(
    'with %s, hooks hide nothing, commands name the cause, and nothing is lost',
    (name) => {
      const repo = quietShop({ ...FILES, [LOCAL]: '{"model": "opus"}' });
      succeed(repo, ['remember', 'The quokka eats at noon']);
      repo.write({ 'shop/new.py': 'def quokka_feeder(): pass\n' });
      const [session, before] = [sessionIn(repo), snapshot(repo.root)];
      const { run, cause, lift } = OBSTACLES[name](repo);

      // An outline that cannot be remembered could not be guarded, nor undone by asking again.
      expect(converse(repo, run, session)).not.toContain('def step_1(');
      expect(run(['cli.cjs', 'query', PROMPT]).stdout).toContain('shop/refunds.py:1-2');
      expect(run(['cli.cjs', 'recall', 'quokka']).stdout).toContain('eats at noon');
      expect(run(['cli.cjs', 'savings'])).toMatchObject({ status: 0, stderr: '' });
      for (const args of [['index'], ['remember', 'Lost'], ['install']]) {
        const { status, stdout, stderr } = run(['cli.cjs', ...args]);
        expect([args, status, stdout, stderr]).toEqual([args, 1, '', expect.stringMatching(cause)]);
      }
      lift();
      expect(snapshot(repo.root)).toEqual(before);
      expect(repo.index().paths('quokka_feeder')[0]).toBe('shop/new.py');
      expect(succeed(repo, ['memory', 'export'])).toContain('eats at noon');
    },
  );
});

test('with every state file damaged, hooks stay quiet and a refresh mends the index', () => {
  const repo = quietShop();
  succeed(repo, ['remember', 'The quokka eats at noon']);
  const session = sessionIn(repo);
  converse(repo, runner(repo), session);
  for (const file of readdirSync(repo.stateDir, { recursive: true, withFileTypes: true })) {
    if (file.isFile())
      repo.write({ [join(file.parentPath, file.name)]: '\0\0\0\0{"v":1,\n7\nnull\n[]\n{"v":1}\n' });
  }
  converse(repo, runner(repo), session);
  expect(repo.index().hint(PROMPT, { session_id: 'next' })).toContain('shop/refunds.py:1-2');
  succeed(repo, ['remember', 'The wombat sleeps']);
  expect(succeed(repo, ['recall', 'wombat'])).toContain('The wombat sleeps');
  for (const command of ['savings', 'timeline', 'status']) succeed(repo, [command]);
});

test('without git, a whole conversation works', () => {
  const repo = searchable(scratch(FILES));
  const env = { PATH: repo.home, SKIMLINE_INDEX: '0' };
  const said = converse(repo.index({ env }), runner(repo, env));
  for (const part of ['shop/refunds.py:1-2', 'def round_refund', 'the quokka total is 90'])
    expect(said).toContain(part);
  expect(succeed(repo, ['handoff'], { env })).toContain('issue_refund');
  expect(repo.errors()).toBe('');
});

test('a clock set back by a year loses no turn, and new edits are still found', () => {
  const repo = quietShop();
  const talk = transcript(repo).prompt('Feed the quokka').read('shop/tax.py').answer('Fed.').stop();
  const env = {
    NODE_OPTIONS: '--import "data:text/javascript,const{now}=Date;Date.now=()=>now()-365*864e5"',
  };
  talk
    .pause(-365 * 24 * 60)
    .prompt('Feed the wombat')
    .read('shop/cart.py')
    .answer('Fed.')
    .stop({}, env);
  repo.write({ 'shop/new.py': 'def quokka_feeder(): pass\n' });
  expect(repo.index({ env }).paths('quokka_feeder', { env })[0]).toBe('shop/new.py');
  expect(repo.json(['savings'], { env }).requests).toBe(4);
  expect(succeed(repo, ['recall', 'feed'], { env })).toMatch(/quokka[^]*wombat|wombat[^]*quokka/);
  expect(repo.errors()).toBe('');
});
