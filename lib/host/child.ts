import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { Failure } from '../repo/failure.ts';
import type { Environment } from '../repo/home.ts';

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface Place {
  cwd: string;
  env: Environment;
  /** A terminal sends its signals to the child itself. */
  interactive: boolean;
}

/** Waits for a child to end. Meanwhile our signals go to it, and do not end us. */
export async function endOf(child: ChildProcess, { interactive }: Place): Promise<Ending> {
  const handlers = (['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP'] as const).map((signal) => {
    const isShared = interactive && (signal === 'SIGINT' || signal === 'SIGQUIT');
    const handler = (): void => void (isShared || child.kill(signal));
    process.on(signal, handler);
    return () => process.off(signal, handler);
  });
  try {
    const [code, signal] = (await once(child, 'exit')) as [Ending['code'], Ending['signal']];
    return { code, signal };
  } finally {
    for (const remove of handlers) remove();
  }
}

export function endOfClient(child: ChildProcess, place: Place): Promise<Ending> {
  return endOf(child, place).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT'
      ? new Failure('There is no `claude` on the PATH. Install Claude Code first.')
      : error;
  });
}

export function describeEnding({ code, signal }: Ending): string {
  return signal ? `ended by ${signal}` : `exit code ${code}`;
}

/** Ends this process by the child's signal, or else gives the code to exit with. */
export function passOn({ code, signal }: Ending): number {
  // Node keeps SIGUSR1 for its debugger.
  if (signal && signal !== 'SIGUSR1') process.kill(process.pid, signal);
  return code ?? 128 + constants.signals[signal!];
}
