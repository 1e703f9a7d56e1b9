import { Option } from '@commander-js/extra-typings';
import { resolve } from 'node:path';
import * as v from 'valibot';
import { applyPlan } from '../installer/apply.ts';
import { Choices, STYLES } from '../installer/choices.ts';
import { AGENT_NAMES, agentsNamed, collectAgents } from '../installer/clients.ts';
import { diffOf } from '../installer/diff.ts';
import { installLaunchers, pendingLaunchers } from '../installer/launcher.ts';
import { currentRuntime } from '../installer/locations.ts';
import { planInstall, type Plan } from '../installer/plan.ts';
import { readReceipt } from '../installer/receipt.ts';
import { installRuntime, isRuntimeCurrent } from '../installer/runtime.ts';
import { changedFiles, notesOn, readBack } from '../installer/summary.ts';
import { targetOf, type Target } from '../installer/target.ts';
import { indexStatus } from '../lib/index/status.ts';
import { Failure, messageOf } from '../lib/repo/failure.ts';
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
  skimline install --agent all --allow-commands`;

const CLAUDE_EXTRAS = ['style', 'explorer', 'denySecrets', 'allowCommands', 'statusline'] as const;

/** What was installed before, with the options laid over it. */
function choicesOf(target: Target, options: Omit<Choices, 'agents'> & { agent?: string[] }): Choices {
  const earlier = readReceipt(target)?.choices;
  const named = agentsNamed(options.agent ?? (earlier ? [] : ['claude']), target);
  const choices = { ...earlier, ...options, agents: [...new Set([...(earlier?.agents ?? []), ...named])] };
  if (choices.statusline && target.scope === 'shared') {
    throw new Failure("A shared status line would replace your colleagues' own. Leave out --shared.", 2);
  }
  const extra = CLAUDE_EXTRAS.find((name) => options[name]);
  if (extra && !choices.agents.includes('claude')) {
    throw new Failure('That extra is for Claude Code. Add --agent claude.', 2);
  }
  return v.parse(Choices, choices);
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
      .optionsGroup('Extras (off unless chosen; --no-NAME removes one again):')
      .addOption(new Option('--style <level>', 'an output style for shorter replies').choices(STYLES))
      .addOption(new Option('--no-style').hideHelp())
      .option('--explorer', 'a Haiku subagent that explores with our commands')
      .addOption(new Option('--no-explorer').hideHelp())
      .option('--instructions', 'a short block about our commands in CLAUDE.md or AGENTS.md')
      .addOption(new Option('--no-instructions').hideHelp())
      .option('--deny-secrets', 'deny rules for .env files and private keys')
      .addOption(new Option('--no-deny-secrets').hideHelp())
      .option('--allow-commands', 'allow rules for our read-only commands')
      .addOption(new Option('--no-allow-commands').hideHelp())
      .option('--statusline', 'our status line, below your own')
      .addOption(new Option('--no-statusline').hideHelp())
      .addHelpText('after', HELP)
      .action(async (dir, options) => {
        const { env, now } = terminal;
        const folder = resolve(terminal.cwd, dir);
        const target = targetOf(folder, options, env);
        const plan = planInstall(target, choicesOf(target, options));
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
