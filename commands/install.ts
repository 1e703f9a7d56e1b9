import { resolve } from 'node:path';
import { applyPlan } from '../installer/apply.ts';
import { AGENT_NAMES, clientsInUse, collectAgents } from '../installer/clients.ts';
import { diffOf } from '../installer/diff.ts';
import { installLaunchers, pendingLaunchers } from '../installer/launcher.ts';
import { currentRuntime } from '../installer/locations.ts';
import { makePlan, type Plan } from '../installer/plan.ts';
import { readReceipt } from '../installer/receipt.ts';
import { installRuntime, isRuntimeCurrent } from '../installer/runtime.ts';
import { changedFiles, notesOn, readBack } from '../installer/summary.ts';
import { targetOf, type Target } from '../installer/target.ts';
import { indexStatus } from '../lib/index/status.ts';
import { messageOf } from '../lib/repo/failure.ts';
import { findRepo, type Repo } from '../lib/repo/root.ts';
import { report, type CommandDefinition, type Terminal } from './cli/command.ts';
import { buildIndex } from './cli/indexing.ts';
import { renderDryRun, renderInstall } from './render/install.ts';

const HELP = `
Hooks go into .claude/settings.local.json, beside your own, and \`git status\` stays as it was.
Run it again to upgrade: agents and extras that you chose before are kept.

Examples:
  skimline install ~/code/shop --dry-run
  skimline install --global
  skimline install --agent all`;

function agentsFor(target: Target, named: string[] | undefined, earlier: string[]): string[] {
  const inUse = (): string[] => ['claude', ...clientsInUse(target).map(({ name }) => name)];
  const added =
    named?.flatMap((name) => (name === 'all' ? inUse() : name)) ?? (earlier.length > 0 ? [] : ['claude']);
  return [...new Set([...earlier, ...added])];
}

function dryRun(plan: Plan) {
  const { env } = plan.target;
  const copy = isRuntimeCurrent(env) ? [] : [`The runtime would be copied to ${currentRuntime(env)}.`];
  const launchers = pendingLaunchers(env).map(([path]) => `The launcher ${path} would be written.`);
  return { files: changedFiles(plan), diff: diffOf(plan), notes: [...copy, ...launchers] };
}

/** The hooks are in place by now, so a failure here must not hide the report of them. */
async function firstIndex(repo: Repo, terminal: Terminal): Promise<number | undefined> {
  try {
    await buildIndex(repo, terminal);
  } catch (error) {
    terminal.warn(`skimline: the index was not built: ${messageOf(error)}`);
    terminal.exitCode = 1;
  }
  return indexStatus(repo)?.files;
}

export default {
  summary: 'Set up the hooks in a repository, or for all of yours',
  define(command, terminal) {
    command
      .argument('[dir]', 'a folder of the repository', '.')
      .option('--global', 'cover every repository of yours')
      .option('--shared', 'write settings for the team to commit')
      .option(
        '--agent <name>',
        `${AGENT_NAMES.join(', ')}, or all that are in use (default: claude)`,
        collectAgents,
      )
      .option('--dry-run', 'show the diff and change nothing')
      .option('--no-index', 'leave the index to the first session')
      .option('--json', 'print the result as JSON')
      .addHelpText('after', HELP)
      .action(async (dir, options) => {
        const { env, now } = terminal;
        const folder = resolve(terminal.cwd, dir);
        const target = targetOf(folder, options, env);
        const earlier = readReceipt(target)?.choices;
        const agents = agentsFor(target, options.agent, earlier?.agents ?? []);
        const plan = makePlan(target, { ...earlier, agents });
        if (options.dryRun) return report(terminal, options, dryRun(plan), renderDryRun);

        installRuntime(env, now);
        installLaunchers(env);
        applyPlan(plan);
        const repo = target.repo ?? findRepo(folder, env);
        const installed = {
          root: target.repo?.root ?? null,
          files: changedFiles(plan),
          ...readBack(plan),
          runtime: currentRuntime(env),
          indexedFiles: repo && options.index ? await firstIndex(repo, terminal) : undefined,
          notes: notesOn(plan),
        };
        report(terminal, options, installed, renderInstall);
      });
  },
} satisfies CommandDefinition;
