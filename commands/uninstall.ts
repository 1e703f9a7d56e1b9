import { existsSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { applyPlan } from '../installer/apply.ts';
import { claudeInstalls } from '../installer/claude/installs.ts';
import { AGENT_NAMES, collectAgents } from '../installer/clients.ts';
import { diffOf } from '../installer/diff.ts';
import { removeLaunchers } from '../installer/launcher.ts';
import { planUninstall } from '../installer/plan.ts';
import { changedFiles } from '../installer/summary.ts';
import { targetOf, type Target } from '../installer/target.ts';
import { Failure } from '../lib/repo/failure.ts';
import { dataDir } from '../lib/repo/home.ts';
import { report, type CommandDefinition } from './cli/command.ts';
import { renderDryRun, renderUninstall } from './render/install.ts';

const HELP = `
Only Skimline's own entries are removed. A file that nothing else has changed is restored byte for byte.
The ledger and the memory stay, unless you add --purge.`;

const dataOf = ({ repo, env }: Target): string => repo?.stateDir ?? dataDir(env);

function purge(target: Target): void {
  if (!target.repo) removeLaunchers(target.env);
  rmSync(dataOf(target), { recursive: true, force: true, maxRetries: 10 });
}

function otherInstalls({ repo, env }: Target): string[] {
  return claudeInstalls(repo, env).map(
    ({ scope, root }) =>
      `A ${scope} install still applies here: \`skimline uninstall ${scope === 'local' ? root : `--${scope}`}\` removes it.`,
  );
}

export default {
  summary: 'Remove the hooks and restore the settings',
  define(command, terminal) {
    command
      .argument('[dir]', 'a folder of the repository', '.')
      .option('--global', 'remove the install for every repository')
      .option('--shared', 'remove the install that the team commits')
      .option('--agent <name>', `only from ${AGENT_NAMES.join(', ')} (default: all)`, collectAgents)
      .option('--purge', "also delete the repository's index, ledger and memory; with --global, the runtime")
      .option('--dry-run', 'show the diff and change nothing')
      .option('--json', 'print the result as JSON')
      .addHelpText('after', HELP)
      .action((dir, options) => {
        const target = targetOf(resolve(terminal.cwd, dir), options, terminal.env);
        const named = options.agent?.includes('all') ? undefined : options.agent;
        if (named && options.purge)
          throw new Failure('--purge deletes the data of all agents. Leave out --agent.', 2);
        const plan = planUninstall(target, named);
        const [files, data] = [changedFiles(plan), dataOf(target)];
        const hasData = existsSync(data);
        if (options.dryRun) {
          const notes = options.purge && hasData ? [`${data} would be deleted.`] : [];
          return report(terminal, options, { files, diff: diffOf(plan), notes }, renderDryRun);
        }

        applyPlan(plan);
        if (options.purge) purge(target);
        const fate = options.purge ? `Deleted ${data}.` : `Kept ${data}. --purge deletes it.`;
        const notes = named ? [] : [...(hasData ? [fate] : []), ...otherInstalls(target)];
        report(terminal, options, { root: target.repo?.root ?? null, files, notes }, renderUninstall);
      });
  },
} satisfies CommandDefinition;
