import spawn from 'cross-spawn';
import { execFileSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import type { Environment } from '../repo/home.ts';

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
}

interface Place {
  cwd: string;
  env: Environment;
  /** A terminal sends its signals to the command itself. */
  interactive: boolean;
}

/** How long to go on reading after the command has ended, while something it started holds the output open. */
const LINGER_MS = 500;

/**
 * One real pipe for both streams keeps their order. Node's own are sockets, on which a script's
 * `> /dev/stderr` fails.
 */
function openPipe(): { reader: Readable; writer: number } {
  const folder = mkdtempSync(join(tmpdir(), 'skimline-'));
  try {
    const path = join(folder, 'output');
    execFileSync('/usr/bin/env', ['mkfifo', path], { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, 'w');
    return { reader: new Socket({ fd, writable: false }), writer };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function forwardSignals(child: ChildProcess, interactive: boolean): () => void {
  const handlers = (['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP'] as const).map((signal) => {
    const isShared = interactive && (signal === 'SIGINT' || signal === 'SIGQUIT');
    const handler = (): void => void (isShared || child.kill(signal));
    process.on(signal, handler);
    return () => process.off(signal, handler);
  });
  return () => handlers.forEach((remove) => remove());
}

/** Runs a program with our stdin and our signals, and hands over all that it prints. */
export async function runChild(
  [program, ...args]: string[],
  { cwd, env, interactive }: Place,
  take: (bytes: Buffer) => void,
): Promise<Ending> {
  const pipe = process.platform === 'win32' ? undefined : openPipe();
  const output = pipe?.writer ?? 'pipe';
  const child = spawn(program!, args, { cwd, env, stdio: ['inherit', output, output], windowsHide: true });
  if (pipe) closeSync(pipe.writer);
  const readers = pipe ? [pipe.reader] : [child.stdout!, child.stderr!];
  for (const reader of readers) reader.on('data', take);
  const drained = Promise.allSettled(readers.map((reader) => finished(reader)));
  const stopForwarding = forwardSignals(child, interactive);
  try {
    const [code, signal] = (await once(child, 'exit')) as [Ending['code'], Ending['signal']];
    await Promise.race([drained, setTimeout(LINGER_MS, undefined, { ref: false })]);
    return { code, signal };
  } finally {
    stopForwarding();
    for (const reader of readers) reader.destroy();
  }
}
