import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../lib/repo/failure.ts';
import { homeDir } from '../lib/repo/home.ts';
import type { Client } from './client.ts';
import { claude } from './clients/claude.ts';
import { codex } from './clients/codex.ts';
import { copilot } from './clients/copilot.ts';
import { cursor } from './clients/cursor.ts';
import { gemini } from './clients/gemini.ts';
import { opencode } from './clients/opencode.ts';
import { pi } from './clients/pi.ts';
import { tabnine } from './clients/tabnine.ts';
import { windsurf } from './clients/windsurf.ts';
import type { Target } from './target.ts';

export const clients: Client[] = [claude, codex, gemini, opencode, pi, cursor, copilot, windsurf, tabnine];

export const AGENT_NAMES = clients.map(({ name }) => name);

function isInUse({ signs, scopes }: Client, { root, scope, env }: Target): boolean {
  const folders = [root, homeDir(env)];
  return (
    scopes.includes(scope) && signs.some((sign) => folders.some((folder) => existsSync(join(folder, sign))))
  );
}

/** The names after `--agent`, with `all` spelt out as Claude Code and the others that are in use. */
export function agentsNamed(names: string[], target: Target): string[] {
  const misplaced = clients.find(
    ({ name, scopes }) => names.includes(name) && !scopes.includes(target.scope),
  );
  if (misplaced)
    throw new Failure(`${misplaced.title} has no ${target.scope} install. Leave out --${target.scope}.`, 2);
  const isMeant = (client: Client): boolean =>
    names.includes(client.name) || (names.includes('all') && (client === claude || isInUse(client, target)));
  return clients.filter(isMeant).map(({ name }) => name);
}

/** Parses a repeatable `--agent`, whose value may also be a list with commas. */
export function collectAgents(text: string, earlier: string[] = []): string[] {
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  const unknown = names.find((name) => name !== 'all' && !AGENT_NAMES.includes(name));
  if (unknown === undefined) return [...earlier, ...names];
  throw new Failure(`--agent takes ${AGENT_NAMES.join(', ')} or all, not "${unknown}"`, 2);
}
