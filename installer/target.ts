import { join } from 'node:path';
import { Failure } from '../lib/repo/failure.ts';
import { claudeDir, homeDir, type Environment } from '../lib/repo/home.ts';
import { openRepo, type Repo } from '../lib/repo/root.ts';

/** Where an install goes: one repository for this user, one repository for its team, or all of this user's. */
export type Target = { root: string; env: Environment } & (
  { scope: 'local' | 'shared'; repo: Repo } | { scope: 'global'; repo?: undefined }
);

export function globalTarget(env: Environment): Target {
  return { scope: 'global', root: homeDir(env), env };
}

export function repoTarget(scope: 'local' | 'shared', repo: Repo, env: Environment): Target {
  return { scope, root: repo.root, repo, env };
}

export function targetOf(dir: string, flags: { global?: true; shared?: true }, env: Environment): Target {
  if (flags.global && flags.shared) throw new Failure('--global and --shared cannot be used together', 2);
  return flags.global
    ? globalTarget(env)
    : repoTarget(flags.shared ? 'shared' : 'local', openRepo(dir, env), env);
}

/** The folder of Claude Code's settings, skills and agents for this target. */
export function claudeFolder({ scope, root, env }: Target): string {
  return scope === 'global' ? claudeDir(env) : join(root, '.claude');
}

export function claudeSettings(target: Target): string {
  return join(claudeFolder(target), target.scope === 'local' ? 'settings.local.json' : 'settings.json');
}
