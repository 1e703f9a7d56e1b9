import { describeEnding, passOn, type Ending } from '../lib/host/child.ts';
import { BYTES_PER_TOKEN } from '../lib/host/tokens.ts';
import { runChild } from '../lib/logs/child.ts';
import { Distiller } from '../lib/logs/distil.ts';
import { overflowCopy } from '../lib/logs/overflow.ts';
import type { CommandDefinition, Terminal } from './cli/command.ts';
import { logBudget } from './cli/log-budget.ts';

async function run(words: string[], budget: number, terminal: Terminal): Promise<Ending> {
  const maxBytes = budget * BYTES_PER_TOKEN;
  const distiller = new Distiller({ maxBytes });
  const kept = overflowCopy(maxBytes, terminal);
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
