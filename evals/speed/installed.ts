import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Handler, HookGroups } from '../../installer/hook-entries.ts';
import { cli, timeOnce, type Run } from './timing.ts';

export function cliRun(tree: string, ...args: string[]): Run {
  return { command: process.execPath, args: [cli, ...args], cwd: tree };
}

export interface Installed {
  groups: HookGroups;
  /** An event's hook, started as the client would start it. */
  hook(event: string, fields: object, handler?: Handler): Run;
  /** Leaves the tree as it was found. */
  remove(): void;
}

/** Installs into a scratch copy of a repository: `remove` deletes its ledger and memory too. */
export function install(tree: string): Installed {
  timeOnce(cliRun(tree, 'install'));
  const { hooks: groups } = JSON.parse(readFileSync(join(tree, '.claude/settings.local.json'), 'utf8')) as {
    hooks: HookGroups;
  };
  return {
    groups,
    hook: (event, fields, handler = groups[event]![0]!.hooks[0]!) => ({
      command: '/bin/sh',
      args: ['-c', handler.command],
      cwd: tree,
      env: { CLAUDE_PROJECT_DIR: tree },
      input: JSON.stringify({ session_id: 'benchmark', cwd: tree, hook_event_name: event, ...fields }),
    }),
    remove: () => void timeOnce(cliRun(tree, 'uninstall', '--purge')),
  };
}
