import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { MANAGED_SETTINGS } from '../../lib/repo/deny.ts';
import type { Environment } from '../../lib/repo/home.ts';
import type { Repo } from '../../lib/repo/root.ts';
import { readText } from '../../lib/repo/text.ts';
import { claudeInstalls, enabledPlugin, targetsAround } from '../claude/installs.ts';
import { obstacles } from '../claude/obstacles.ts';
import { claudeVersion, missingFeatures } from '../claude/version.ts';
import { claude, claudeHooks } from '../clients/claude.ts';
import type { HookGroups } from '../hook-entries.ts';
import { installedHooks, valueAt } from '../json-edits.ts';
import { claudeSettings, type Target } from '../target.ts';
import { findingsOf, type Finding } from './finding.ts';
import { fireHooks } from './fire.ts';

const { ok, warn, fail } = findingsOf('claude');

/**
 * The installed entries that are as `install` writes them. No others are fired: a settings file can arrive with a
 * clone, and name any command.
 */
function soundHooks(target: Target): { groups: HookGroups; finding: Finding } {
  const path = claudeSettings(target);
  const [installed, wanted] = [installedHooks(readText(path)), claudeHooks(target)];
  const events = [...new Set([...Object.keys(wanted), ...Object.keys(installed)])];
  const stale = events.filter((event) => !isDeepStrictEqual(installed[event], wanted[event]));
  const remedy = `\`skimline install${target.scope === 'local' ? '' : ` --${target.scope}`}\``;
  return {
    groups: Object.fromEntries(Object.entries(wanted).filter(([event]) => !stale.includes(event))),
    finding:
      stale.length > 0
        ? fail(`${path}: missing or out of date: ${stale.join(', ')}. Run ${remedy}.`)
        : ok(`The ${target.scope} hooks in ${path} are current.`),
  };
}

/** Empty when Skimline is not installed for Claude Code. */
export function checkClaude(repo: Repo | undefined, sample: Repo, env: Environment): Finding[] {
  const [installs, plugin] = [claudeInstalls(repo, env), enabledPlugin(repo, env)];
  if (installs.length === 0 && !plugin) return [];
  const version = claudeVersion(env);
  const checked = installs.map((target) => ({ target, ...soundHooks(target) }));
  const settingsFiles = targetsAround(repo, env)
    .map(claudeSettings)
    .concat(MANAGED_SETTINGS[process.platform] ?? []);

  // The client runs one set: a committed install and a plugin give way to the user's own.
  const running = checked.findLast(({ target }) => target.scope !== 'shared') ?? checked[0];
  const pluginHooks = (): HookGroups =>
    valueAt(readText(join(plugin!, 'hooks', 'hooks.json')), ['hooks']) as HookGroups;
  return [
    version
      ? ok(`Claude Code ${version}.`)
      : warn('There is no `claude` on the PATH, so its version is unknown.'),
    ...(running ? claude.notes!(running.target) : missingFeatures(version)).map(warn),
    ...obstacles(settingsFiles).map(fail),
    ...checked.map(({ finding }) => finding),
    ...(plugin ? [ok(`The plugin in ${plugin} is enabled.`)] : []),
    ...(running
      ? fireHooks(running.groups, sample, { ...env, CLAUDE_PLUGIN_ROOT: undefined })
      : fireHooks(pluginHooks(), sample, { ...env, CLAUDE_PLUGIN_ROOT: plugin })),
  ];
}
