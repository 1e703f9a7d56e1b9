import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { seededRandom, shuffled } from '../ranking/train.ts';

export const cli = resolve(import.meta.dirname, '../../dist/cli.cjs');

/** One process to time. */
export interface Run {
  command: string;
  args?: string[];
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
  /** For a command whose exit code 1 means a finding. */
  mayFail?: boolean;
}

export interface Timing {
  /** Milliseconds, from spawn to exit. */
  median: number;
  p99: number;
  /** What the last run printed, so that a benchmark can check that it timed real work. */
  stdout: string;
}

let folder: string | undefined;

/** A folder that is removed when the benchmark ends. */
export function scratchFolder(): string {
  if (!folder) {
    folder = mkdtempSync(join(tmpdir(), 'skimline-bench-'));
    process.on('exit', () => rmSync(folder!, { recursive: true, force: true, maxRetries: 10 }));
  }
  return folder;
}

/** Nothing of this machine's own settings reaches a timed process. */
export function cleanEnvironment(): Record<string, string | undefined> {
  return {
    PATH: process.env.PATH,
    HOME: scratchFolder(),
    CLAUDE_CONFIG_DIR: join(scratchFolder(), '.claude'),
  };
}

/** The yardstick of every speed target. */
export function emptyNode(): Run {
  const script = join(scratchFolder(), 'empty.cjs');
  writeFileSync(script, '');
  return { command: process.execPath, args: [script] };
}

/** Throws when the process fails. */
export function timeOnce({ command, args = [], cwd, env, input, mayFail }: Run): {
  ms: number;
  stdout: string;
} {
  const start = performance.now();
  const result = spawnSync(command, args, {
    cwd,
    input,
    env: { ...cleanEnvironment(), ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const ms = performance.now() - start;
  if (result.status !== 0 && !(mayFail && result.status === 1))
    throw new Error(`${[command, ...args].join(' ')} failed: ${result.error?.message ?? result.stderr}`);
  return { ms, stdout: result.stdout };
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;
}

/**
 * Times each run once a round, in a new order each time, so that a busy moment or another's background work hits all
 * alike. A function gives each round its own run.
 */
export function timeInterleaved<Name extends string>(
  runs: Record<Name, Run | ((round: number) => Run)>,
  rounds: number,
): Record<Name, Timing> {
  const all = Object.entries<Run | ((round: number) => Run)>(runs).map(([name, run]) => ({
    name,
    run,
    times: [] as number[],
    stdout: '',
  }));
  const random = seededRandom(1);
  for (let round = 0; round <= rounds; round++) {
    for (const each of shuffled(all, random)) {
      const { ms, stdout } = timeOnce(typeof each.run === 'function' ? each.run(round) : each.run);
      // The first round warms the page cache.
      if (round > 0) each.times.push(ms);
      each.stdout = stdout;
    }
  }
  const timings = all.map(({ name, times, stdout }) => [
    name,
    { median: quantile(times, 0.5), p99: quantile(times, 0.99), stdout },
  ]);
  return Object.fromEntries(timings) as Record<Name, Timing>;
}

/** Runs it under GNU time, which must be at /usr/bin/time, for its peak memory. */
export function measureOnce(run: Run): { ms: number; stdout: string; peakMb: number } {
  const report = join(scratchFolder(), 'peak');
  const timed = timeOnce({
    ...run,
    command: '/usr/bin/time',
    args: ['-f', '%M', '-o', report, run.command, ...(run.args ?? [])],
  });
  return { ...timed, peakMb: Number(readFileSync(report, 'utf8')) / 1024 };
}
