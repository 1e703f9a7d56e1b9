import { resolve } from 'node:path';
import { claudeInstalls, enabledPlugin } from '../installer/claude/installs.ts';
import { AGENT_NAMES, collectAgents } from '../installer/clients.ts';
import { checkAgents } from '../installer/doctor/agents.ts';
import { checkClaude } from '../installer/doctor/claude.ts';
import { findingsOf, type Finding } from '../installer/doctor/finding.ts';
import { checkRepository } from '../installer/doctor/repository.ts';
import { checkRuntime } from '../installer/doctor/runtime.ts';
import { withSample } from '../installer/doctor/sample.ts';
import { checkSettings } from '../installer/doctor/settings.ts';
import type { Environment } from '../lib/repo/home.ts';
import { findRepo, openRepo, type Repo } from '../lib/repo/root.ts';
import { report, type CommandDefinition } from './cli/command.ts';
import { renderFindings } from './render/install.ts';

const HELP = `
Each installed hook is started as the client starts it, on a sample project in a temporary folder.
Nothing is added to your ledger or memory. The exit code is 1 when a check fails.`;

const NO_REPOSITORY =
  'Hooks are silent in this folder: it has no git repository, and no `skimline install` of its own.';

async function checkInstalls(repo: Repo | undefined, agents: string[], env: Environment): Promise<Finding[]> {
  const findings = await withSample(env, (sample) => [
    ...(agents.includes('claude') ? checkClaude(repo, sample, env) : []),
    ...checkAgents(agents, repo, sample, env),
  ]);
  if (findings.length === 0) {
    return [findingsOf('install').fail('Skimline is not installed here. Run `skimline install`.')];
  }
  const isPluginOnly = enabledPlugin(repo, env) && claudeInstalls(repo, env).length === 0;
  return [...(isPluginOnly ? [] : checkRuntime(env)), ...findings];
}

export default {
  summary: 'Fire each installed hook, and check the settings and the index',
  define(command, terminal) {
    command
      .argument('[dir]', 'a folder of the repository')
      .option('--global', 'check only the install for every repository')
      .option('--agent <name>', `check only ${AGENT_NAMES.join(', ')} (default: all)`, collectAgents)
      .option('--json', 'print the result as JSON')
      .addHelpText('after', HELP)
      .action(async (dir, options) => {
        const { cwd, env } = terminal;
        const here = dir === undefined ? findRepo(cwd, env) : openRepo(resolve(cwd, dir), env);
        const repo = options.global ? undefined : here;
        const agents = !options.agent || options.agent.includes('all') ? AGENT_NAMES : options.agent;
        const findings = [
          ...(await checkInstalls(repo, agents, env)),
          ...checkSettings(repo, env),
          ...(repo ? checkRepository(repo) : []),
          ...(here || options.global ? [] : [findingsOf('index').warn(NO_REPOSITORY)]),
        ];
        const healthy = findings.every(({ status }) => status !== 'fail');
        if (!healthy) terminal.exitCode = 1;
        report(terminal, options, { healthy, findings }, renderFindings);
      });
  },
} satisfies CommandDefinition;
