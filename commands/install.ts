import { resolve } from 'node:path';
import { applyPlan } from '../installer/apply.ts';
import { diffOf } from '../installer/diff.ts';
import { installLaunchers } from '../installer/launcher.ts';
import { makePlan } from '../installer/plan.ts';
import { installRuntime } from '../installer/runtime.ts';
import { targetOf } from '../installer/target.ts';
import type { CommandDefinition } from './cli/command.ts';

export default {
  summary: 'Set up the hooks in a repository, or for all of yours',
  define(command, terminal) {
    command
      .argument('[dir]', 'a folder of the repository', '.')
      .option('--global', 'cover every repository of this user')
      .option('--dry-run', 'show the diff and change nothing')
      .action((dir, options) => {
        const plan = makePlan(targetOf(resolve(terminal.cwd, dir), options, terminal.env), {
          agents: ['claude'],
        });
        if (options.dryRun) return terminal.print(diffOf(plan));
        installRuntime(terminal.env, terminal.now);
        installLaunchers(terminal.env);
        applyPlan(plan);
        terminal.print('Installed.');
      });
  },
} satisfies CommandDefinition;
