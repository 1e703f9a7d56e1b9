import { extraEdits } from '../claude/extras.ts';
import { mainCheckout, readsRootSettings, ROOT_SETTINGS_SINCE } from '../claude/loading.ts';
import { skillEdits } from '../claude/skills.ts';
import { claudeVersion, isSupported, missingFeatures } from '../claude/version.ts';
import type { Client } from '../client.ts';
import { hookGroups, launchOf, sharedLaunch, type HookGroups } from '../hook-entries.ts';
import { hookEntries } from '../json-edits.ts';
import { bundleOf } from '../locations.ts';
import { claudeSettings, type Target } from '../target.ts';

export function claudeHooks({ scope, env }: Target): HookGroups {
  if (scope === 'shared') return hookGroups(sharedLaunch);
  const groups = Object.entries(hookGroups((event, args) => launchOf(bundleOf(event), args, env)));
  return Object.fromEntries(groups.filter(([event]) => isSupported(event, claudeVersion(env))));
}

function reach({ scope, repo, env }: Target): string[] {
  if (scope !== 'local') return [];
  if (!readsRootSettings(claudeVersion(env))) {
    return [
      `Claude Code before ${ROOT_SETTINGS_SINCE}, or on Windows, reads these hooks only when started in this very folder. --global covers every folder.`,
    ];
  }
  return repo.worktree === 'main'
    ? []
    : [
        `This covers one worktree. An install in ${mainCheckout(repo)} covers them all, with their subfolders.`,
      ];
}

export const claude: Client = {
  name: 'claude',
  title: 'Claude Code',
  scopes: ['local', 'shared', 'global'],
  signs: ['.claude', '.claude.json', 'CLAUDE.md'],
  edits: (target, choices) => [
    hookEntries(claudeSettings(target), claudeHooks(target)),
    // A colleague without Skimline would see slash commands that do nothing.
    ...(target.scope === 'shared' ? [] : skillEdits(target)),
    ...extraEdits(target, choices),
  ],
  notes: (target) => [...missingFeatures(claudeVersion(target.env)), ...reach(target)],
};
