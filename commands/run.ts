import { join } from 'node:path';
import { describeEnding, passOn, type Ending } from '../lib/host/child.ts';
import { runChild } from '../lib/logs/child.ts';
import { Copy, copyPath, STATE_FOLDER } from '../lib/logs/copies.ts';
import { Distiller } from '../lib/logs/distil.ts';
import { BYTES_PER_TOKEN } from '../lib/host/tokens.ts';
import { messageOf } from '../lib/repo/failure.ts';
import { dataDir } from '../lib/repo/home.ts';
import { findRepo } from '../lib/repo/root.ts';
import { makeStateDir } from '../lib/repo/state.ts';
import type { CommandDefinition, Terminal } from './cli/command.ts';
import { logBudget } from './cli/log-budget.ts';

/** Saves the output once it outgrows the budget. A disk that fails must not take the command's result with it. */
function keeper(maxBytes: number, { cwd, env, now, warn }: Terminal) {
  const repo = findRepo(cwd, env);
  const path = copyPath(
    join(repo?.stateDir ?? dataDir(env), STATE_FOLDER),
    `${now.toString(36)}${process.pid.toString(36)}`,
  );
  let early: Buffer | undefined = Buffer.alloc(0);
  let copy: Copy | undefined;
  const attempt = (step: () => void): void => {
    try {
      step();
    } catch (error) {
      copy = undefined;
      warn(`skimline: the full text could not be saved: ${messageOf(error)}`);
    }
  };
  function write(bytes: Buffer): void {
    if (!early) return copy?.write(bytes);
    const all = Buffer.concat([early, bytes]);
    early = all.length > maxBytes ? undefined : all;
    if (early) return;
    if (repo) makeStateDir(repo, STATE_FOLDER);
    copy = new Copy(path, now);
    copy.write(all);
  }
  return {
    write: (bytes: Buffer): void => attempt(() => write(bytes)),
    /** The path of the copy, if there is one. */
    close(): string | undefined {
      attempt(() => copy?.close());
      return copy && path;
    },
  };
}

async function run(words: string[], budget: number, terminal: Terminal): Promise<Ending> {
  const maxBytes = budget * BYTES_PER_TOKEN;
  const distiller = new Distiller({ maxBytes });
  const kept = keeper(maxBytes, terminal);
  const ending = await runChild(words, terminal, (bytes) => {
    distiller.push(bytes);
    kept.write(bytes);
  });
  const { text, unchanged } = distiller.finish({
    source: kept.close(),
    footer: `[${describeEnding(ending)}]\n`,
  });
  await new Promise((written) => process.stdout.write(unchanged ?? text, written));
  return ending;
}

export default {
  summary: 'Run a command and distil its output',
  define(command, terminal) {
    command
      .usage('[options] -- <command...>')
      .argument('<command...>', 'the program and its arguments')
      .addOption(logBudget())
      .passThroughOptions()
      .action(async (words, { budget }) => {
        const ending = await run(words, budget, terminal).catch((error: NodeJS.ErrnoException) => {
          if (!error.syscall?.startsWith('spawn')) throw error;
          const isMissing = error.code === 'ENOENT';
          terminal.warn(`skimline: ${words[0]}: ${isMissing ? 'command not found' : 'cannot be run'}`);
          return { code: isMissing ? 127 : 126, signal: null };
        });
        terminal.exitCode = passOn(ending);
      });
  },
} satisfies CommandDefinition;
