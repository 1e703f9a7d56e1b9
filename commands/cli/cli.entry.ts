import { runProgram } from './program.ts';

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

void runProgram(process.argv.slice(2), {
  cwd: process.cwd(),
  env: process.env,
  now: Date.now(),
  interactive: Boolean(process.stdout.isTTY && process.stdin.isTTY),
  print: (text) => process.stdout.write(`${text}\n`),
  warn: (text) => process.stderr.write(`${text}\n`),
  exitCode: 0,
}).then((code) => (process.exitCode = code));
