import ignore from 'ignore';
import { realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as v from 'valibot';
import { ifPresent } from './failure.ts';
import { claudeDir, homeDir, type Environment } from './home.ts';
import { readJsonc } from './jsonc.ts';
import type { Repo } from './root.ts';

const ClientSettings = v.object({ permissions: v.object({ deny: v.array(v.unknown()) }) });

export const MANAGED_SETTINGS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode/managed-settings.json',
  win32: 'C:\\Program Files\\ClaudeCode\\managed-settings.json',
  linux: '/etc/claude-code/managed-settings.json',
};

/** The client compares Windows paths in the form /c/Users. */
function portable(path: string): string {
  return process.platform === 'win32' ? path.replaceAll('\\', '/').replace(/^(\w):/, '/$1') : path;
}

function real(path: string): string {
  return ifPresent(() => realpathSync.native(path)) ?? resolve(path);
}

function under(folder: string, pattern: string): string {
  return `${portable(folder)
    .replace(/[[\]*?\\]/g, '\\$&')
    .replace(/\/$/, '')}/${pattern}`;
}

/** A rule's gitignore pattern, rewritten to start at the root of the file system. */
function anchor(pattern: string, bases: string[], home: string): string[] {
  if (pattern.startsWith('//')) {
    const [, folder = '/', rest] = /^\/(\/[^*?[]*\/)?\/?(.*)$/s.exec(pattern)!;
    return [pattern.slice(1), under(real(folder), rest!)];
  }
  if (pattern.startsWith('~/')) return [under(real(home), pattern.slice(2))];
  const path = pattern.replace(/^\.\//, '');
  // A pattern of one segment, with or without a trailing /**, applies at any depth.
  const floats = !path.replace(/\/(\*\*)?$/, '').includes('/');
  return bases.map((base) => under(base, floats ? `**/${path}` : path.replace(/^\//, '')));
}

/** The root, and the folder that the client was launched in. */
function baseFolders(repo: Repo, env: Environment): string[] {
  return [...new Set([repo.root, env.CLAUDE_PROJECT_DIR ? real(env.CLAUDE_PROJECT_DIR) : repo.root])];
}

/** Every settings file that the client could have loaded. */
export function clientSettingsFiles(repo: Repo, env: Environment): string[] {
  const mainRoot = repo.git && repo.worktree !== 'main' ? dirname(repo.git.commonDir) : repo.root;
  return [
    MANAGED_SETTINGS[process.platform] ?? [],
    join(claudeDir(env), 'settings.json'),
    ...[...new Set([...baseFolders(repo, env), mainRoot])].map((folder) => [
      join(folder, '.claude', 'settings.json'),
      join(folder, '.claude', 'settings.local.json'),
    ]),
  ].flat();
}

/** The Read rules under `permissions.deny`. Where it is unclear which folder a rule starts from, it counts for each. */
export function denyPatterns(repo: Repo, env: Environment): string[] {
  const bases = baseFolders(repo, env);
  return clientSettingsFiles(repo, env).flatMap((file) => {
    const settings = readJsonc(file);
    if (!v.is(ClientSettings, settings)) return [];
    return settings.permissions.deny.flatMap((rule) => {
      const match = /^\s*Read\s*(?:\((.*)\))?\s*$/s.exec(String(rule));
      return match ? anchor(match[1]?.trim() || '//**', bases, homeDir(env)) : [];
    });
  });
}

/** Tests absolute paths against the patterns. */
export function denyMatcher(patterns: string[]): (absolutePath: string) => boolean {
  if (patterns.length === 0) return () => false;
  const rules = ignore({ allowRelativePaths: true }).add(patterns);
  return (path) => rules.ignores(portable(path).slice(1));
}
