import spawn from 'cross-spawn';
import { execFileSync, type ChildProcess } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { endOf, type Ending, type Place } from '../host/child.ts';
import { temporaryFolder } from '../repo/temporary.ts';

/** How long to go on reading after the command has ended, while something it started holds the output open. */
const LINGER_MS = 500;

/**
 * One real pipe for both streams keeps their order. Node's own are sockets, on which a script's
 * `> /dev/stderr` fails.
 */
function openPipe(): { reader: Readable; writer: number } {
  using folder = temporaryFolder();
  const path = join(folder.path, 'output');
  execFileSync('/usr/bin/env', ['mkfifo', path], { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(path, 'w');
  return { reader: new Socket({ fd, writable: false }), writer };
}

/** Runs a program with our stdin and our signals, and hands over all that it prints. */
export async function runChild(
  [program, ...args]: string[],
  place: Place & { shell?: boolean },
  take: (bytes: Buffer) => void,
): Promise<Ending> {
  const pipe = process.platform === 'win32' ? undefined : openPipe();
  const { cwd, env, shell } = place;
  const output = pipe?.writer ?? 'pipe';
  let child: ChildProcess;
  try {
    child = spawn(program!, args, { cwd, env, shell, stdio: ['inherit', output, output], windowsHide: true });
  } finally {
    // Some faults are thrown at once, and an open writer would then keep the reader waiting for ever.
    if (pipe) closeSync(pipe.writer);
  }
  const readers = pipe ? [pipe.reader] : [child.stdout!, child.stderr!];
  for (const reader of readers) reader.on('data', take);
  const drained = Promise.allSettled(readers.map((reader) => finished(reader)));
  try {
    const ending = await endOf(child, place);
    await Promise.race([drained, setTimeout(LINGER_MS, undefined, { ref: false })]);
    return ending;
  } finally {
    for (const reader of readers) reader.destroy();
  }
}
