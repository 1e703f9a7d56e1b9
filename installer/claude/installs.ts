import { existsSync } from 'node:fs';
import type { Environment } from '../../lib/repo/home.ts';
import { findRepo, type Repo } from '../../lib/repo/root.ts';
import { readText } from '../../lib/repo/text.ts';
import { installedHooks, valueAt } from '../json-edits.ts';
import { claudeSettings, globalTarget, repoTarget, type Target } from '../target.ts';
import { mainCheckout } from './loading.ts';
import { installedPlugins } from './skill-owner.ts';

/** The places whose settings bear on a repository, from the weakest to the strongest. */
export function targetsAround(repo: Repo | undefined, env: Environment): Target[] {
  const main = repo && repo.worktree !== 'main' ? findRepo(mainCheckout(repo), env) : undefined;
  return [
    globalTarget(env),
    ...(repo ? [repoTarget('shared', repo, env), repoTarget('local', repo, env)] : []),
    ...(main ? [repoTarget('local', main, env)] : []),
  ];
}

/** Those that hold our hooks. */
export function claudeInstalls(repo: Repo | undefined, env: Environment): Target[] {
  return targetsAround(repo, env).filter(
    (target) => Object.keys(installedHooks(readText(claudeSettings(target)))).length > 0,
  );
}

/** The folder of our plugin, if the client has it installed and enabled. */
export function enabledPlugin(repo: Repo | undefined, env: Environment): string | undefined {
  const switches = targetsAround(repo, env).map((target) =>
    valueAt(readText(claudeSettings(target)), ['enabledPlugins']),
  );
  const enabled: Record<string, unknown> = Object.assign({}, ...switches);
  const plugins = installedPlugins(env).filter(({ id }) => id.startsWith('skimline@') && enabled[id]);
  return plugins.find(({ folder }) => existsSync(folder))?.folder;
}
