import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished, vi } from 'vitest';

export const checkout = resolve(import.meta.dirname, '../..');
export const dist = join(checkout, 'dist');

/**
 * A real repository beside an empty home folder, removed when the test ends. Nothing of the machine's own
 * environment reaches it but PATH.
 */
export function scratch(files = {}, { git = true, name = 'shop' } = {}) {
  const base = realpathSync.native(mkdtempSync(join(tmpdir(), 'skimline-')));
  // A background refresh may still be writing, and rmSync's own retries do not list a folder again.
  onTestFinished(() => vi.waitFor(() => rmSync(base, { recursive: true, force: true }), 20_000));
  const [root, home, temp] = [name, 'home', 'tmp'].map((folder) => join(base, folder));
  for (const folder of [root, home, temp]) mkdirSync(folder, { recursive: true });
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    USERPROFILE: home,
    TMPDIR: temp,
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    GIT_CONFIG_NOSYSTEM: '1',
    ...(process.env.SystemRoot && { SystemRoot: process.env.SystemRoot }),
  };

  const run = (program, args, options = {}) =>
    spawnSync(program, args, {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      ...options,
      env: { ...env, ...options.env },
    });

  const repo = {
    base,
    root,
    home,
    env,
    run,
    stateDir: git ? join(root, '.git', 'skimline') : join(root, '.skimline'),
    path: (file) => join(root, file),
    read: (file) => readFileSync(resolve(root, file), 'utf8'),
    write(more) {
      for (const [file, content] of Object.entries(more)) {
        mkdirSync(dirname(resolve(root, file)), { recursive: true });
        writeFileSync(resolve(root, file), content);
      }
    },
    git(...args) {
      const result = run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args]);
      if (result.status !== 0) throw new Error(`git ${args.join(' ')}: ${result.stderr}`);
      return result.stdout;
    },
    commit(subject, more = {}) {
      repo.write(more);
      repo.git('add', '-A');
      repo.git('commit', '-q', '--allow-empty', '-m', subject);
    },
    /** Runs the built CLI. */
    cli: (args, options) => run(process.execPath, [join(dist, 'cli.cjs'), ...args], options),
    /** Runs a command with --json, and parses what it prints. */
    json(args, options) {
      const { stdout, stderr } = repo.cli([...args, '--json'], options);
      if (!stdout) throw new Error(`skimline ${args.join(' ')}: ${stderr}`);
      return JSON.parse(stdout);
    },
    /** Runs a built hook, and returns its reply: undefined when it is silent. */
    hook(event, fields = {}, options = {}) {
      const bundle = join(dist, `hook${event.replace(/[A-Z]/g, '-$&').toLowerCase()}.cjs`);
      const payload = { session_id: 'session-1', cwd: root, hook_event_name: event, ...fields };
      const { status, stdout, stderr } = run(process.execPath, [bundle], {
        input: JSON.stringify(payload),
        ...options,
      });
      if (status !== 0 || stderr) throw new Error(`${event} exited with ${status}: ${stderr}`);
      return stdout ? JSON.parse(stdout) : undefined;
    },
  };

  repo.write(files);
  if (git) {
    repo.git('init', '-q', '-b', 'main');
    if (Object.keys(files).length > 0) repo.commit('Start the project');
  }
  return repo;
}
