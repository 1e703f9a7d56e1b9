import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { CLIENT_VERSIONS, startClaude } from '../support/client.js';
import { ANSWER, QUESTION, SHOP, shop, withProgram } from '../support/installed.js';
import { checkout, dist, scratch } from '../support/scratch.js';

/** npm with this machine's registry and cache, and with compilers that fail. */
function npmEnvironment(repo) {
  const [{ PATH }] = ['cc', 'c++', 'gcc', 'g++', 'make', 'python3'].map((name) =>
    withProgram(repo, name, 'exit 1'),
  );
  const network = Object.entries(process.env).filter(([name]) =>
    /^npm_config_(registry|cafile)$|proxy$|CA_CERTS$/i.test(name),
  );
  return {
    ...Object.fromEntries(network),
    // The runner puts the checkout's own tools on the PATH, which a user does not have.
    PATH: PATH.split(delimiter)
      .filter((folder) => !folder.includes('node_modules'))
      .join(delimiter),
    npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
    npm_config_cache: process.env.npm_config_cache ?? join(homedir(), '.npm'),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
}

/** Not `repo.run`: a worker that is blocked for a minute loses touch with the test runner. */
async function must(repo, program, args, { cwd = repo.root, env } = {}) {
  return (await promisify(execFile)(program, args, { cwd, env: { ...repo.env, ...env } })).stdout;
}

/** The project's files as a fresh clone has them. */
function freshClone() {
  const clone = scratch({}, { name: 'skimline' });
  const listed = clone.git('-C', checkout, 'ls-files', '-z', '-co', '--exclude-standard').split('\0');
  for (const file of listed.filter((file) => file && existsSync(join(checkout, file)))) {
    cpSync(join(checkout, file), clone.path(file));
  }
  clone.commit('Add the project');
  return clone;
}

test.each(CLIENT_VERSIONS)(
  'from the packed package, the %s client sends the right lines, also after an edit',
  async (version) => {
    const repo = shop();
    // Packing the checkout itself would rebuild dist/ under the other tests.
    const manifest = { ...JSON.parse(repo.read(join(checkout, 'package.json'))), scripts: {} };
    const [source, prefix] = ['source', 'prefix'].map((name) => join(repo.base, name));
    repo.write({ [join(source, 'package.json')]: JSON.stringify(manifest) });
    cpSync(dist, join(source, 'dist'), { recursive: true });
    const env = npmEnvironment(repo);
    const tarball = (await must(repo, 'npm', ['pack', '--silent'], { cwd: source, env })).trim();
    await must(repo, 'npm', ['install', '--global', '--offline', '--prefix', prefix, join(source, tarball)], {
      env,
    });
    await must(repo, join(prefix, 'bin', 'skimline'), ['install']);

    const claude = await startClaude(repo, { version });
    expect((await claude.send(QUESTION)).sent).toContain(ANSWER);
    repo.write({ 'billing/invoice.py': `import math\nimport decimal\n\n${SHOP['billing/invoice.py']}` });
    expect((await claude.send(QUESTION)).sent).toContain('billing/invoice.py:7-8');
    expect(repo.git('status', '--porcelain')).toBe(' M billing/invoice.py\n');
  },
);

test('installs from a local git URL with no compiler', { timeout: 600_000 }, async () => {
  const [clone, repo] = [freshClone(), shop()];
  const prefix = join(repo.base, 'prefix');
  const url = `git+${pathToFileURL(clone.root)}`;
  await must(repo, 'npm', ['install', '--global', '--prefix', prefix, url], {
    env: npmEnvironment(repo),
  });
  await must(repo, join(prefix, 'bin', 'skimline'), ['install']);
  expect(await must(repo, join(prefix, 'bin', 'skimline'), ['query', QUESTION])).toContain(ANSWER);
});

test(
  'one command on a fresh clone sets up, installs and prints a first shortlist',
  { timeout: 600_000 },
  async () => {
    const [clone, repo] = [freshClone(), shop()];
    repo.commit(QUESTION);
    const options = { cwd: dirname(repo.root), env: npmEnvironment(repo) };
    const setup = (folder) => must(repo, process.execPath, [clone.path('scripts/setup.js'), folder], options);
    await expect(setup('nowhere')).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not a folder'),
    });
    expect(readdirSync(clone.root)).not.toContain('node_modules');
    expect(await setup('shop')).toContain(ANSWER);
    expect(clone.git('status', '--porcelain')).toBe('');
  },
);
