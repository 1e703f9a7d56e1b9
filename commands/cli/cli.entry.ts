import { Failure, ifPresent } from '../../lib/repo/failure.ts';
import { runProgram } from './program.ts';

// A reader that has seen enough, such as `head`, is no failure: the command cleans up, and keeps its exit code.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  process.stderr.write(`skimline: the output could not be written: ${error.message}\n`);
  process.exitCode ||= 1;
});
process.stderr.on('error', () => {});

void runProgram(process.argv.slice(2), {
  get cwd() {
    const cwd = ifPresent(() => process.cwd());
    if (cwd === undefined) throw new Failure('The current folder no longer exists.');
    return cwd;
  },
  env: process.env,
  now: Date.now(),
  interactive: Boolean(process.stdout.isTTY && process.stdin.isTTY),
  print: (text) => process.stdout.write(`${text}\n`),
  warn: (text) => process.stderr.write(`${text}\n`),
  exitCode: 0,
}).then((code) => (process.exitCode = code || process.exitCode));
