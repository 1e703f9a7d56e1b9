import { spawnSync } from 'node:child_process';
import type { Environment } from '../../lib/repo/home.ts';
import { NEUTRAL_FOLDER } from '../../lib/repo/runtime.ts';
import { isOlder } from './loading.ts';

/** What older clients lack. Their events get no entry: an unknown event can make them skip a whole settings file. */
const NEEDS = [
  {
    since: '2.1.121',
    feature: 'outlines, search notes and distilled logs',
    events: ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'],
  },
  { since: '2.1.76', feature: 'memory of compactions', events: ['PostCompact'] },
];

let known: [string | undefined] | undefined;

/** The version of the `claude` on the PATH. Editors bring a copy of their own, so there may be none. */
export function claudeVersion(env: Environment): string | undefined {
  // Through a shell, since npm installs it as claude.cmd on Windows.
  const options = {
    cwd: NEUTRAL_FOLDER,
    env,
    shell: true,
    encoding: 'utf8',
    timeout: 10_000,
    windowsHide: true,
  } as const;
  known ??= [/^\d+\.\d+\.\d+/.exec(spawnSync('claude --version', options).stdout ?? '')?.[0]];
  return known[0];
}

export function isSupported(event: string, version: string | undefined): boolean {
  return !NEEDS.some(({ since, events }) => events.includes(event) && isOlder(version, since));
}

export function missingFeatures(version: string | undefined): string[] {
  return NEEDS.filter(({ since }) => isOlder(version, since)).map(
    ({ since, feature }) =>
      `Off on Claude Code ${version}: ${feature}. Update to ${since} or later, then run \`skimline install\`.`,
  );
}
