import { isSupported, claudeVersion } from '../claude/version.ts';
import { skillEdits } from '../claude/skills.ts';
import type { Client } from '../client.ts';
import { bundleOf, hookGroups, launchOf, type HookGroups } from '../hook-entries.ts';
import { hookEntries } from '../json-edits.ts';
import { claudeSettings, type Target } from '../target.ts';

export function claudeHooks({ env }: Target): HookGroups {
  const version = claudeVersion(env);
  const groups = Object.entries(hookGroups((event) => launchOf(bundleOf(event), env)));
  return Object.fromEntries(groups.filter(([event]) => isSupported(event, version)));
}

export const claude: Client = {
  name: 'claude',
  title: 'Claude Code',
  signs: ['.claude', '.claude.json', 'CLAUDE.md'],
  edits: (target) => [hookEntries(claudeSettings(target), claudeHooks(target)), ...skillEdits(target)],
};
