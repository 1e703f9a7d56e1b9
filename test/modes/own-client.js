import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { claudeBinary, startModel } from '../support/client.js';
import { dist } from '../support/scratch.js';

/** Runs the CLI with the real client on its PATH, against a scripted model. */
export async function withClient(repo, args, script, version) {
  const model = await startModel(script);
  const bin = join(repo.base, 'bin');
  mkdirSync(bin);
  symlinkSync(claudeBinary(version), join(bin, 'claude'));
  const env = { ...repo.env, ...model.env, PATH: bin + delimiter + repo.env.PATH };
  const child = spawn(process.execPath, [join(dist, 'cli.cjs'), ...args], {
    cwd: repo.root,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [[status], stdout, stderr] = await Promise.all([
    once(child, 'exit'),
    text(child.stdout),
    text(child.stderr),
  ]);
  return { status, stdout, stderr, requests: model.requests.filter(({ thread }) => thread === 'main') };
}
