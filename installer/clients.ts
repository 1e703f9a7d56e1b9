import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../lib/repo/failure.ts';
import { homeDir } from '../lib/repo/home.ts';
import type { Client } from './client.ts';
import { claude } from './clients/claude.ts';
import type { Target } from './target.ts';

export const clients: Client[] = [claude];

export const AGENT_NAMES = clients.map(({ name }) => name);

export function clientsInUse({ root, env }: Target): Client[] {
  return clients.filter(({ signs }) =>
    signs.some((sign) => existsSync(join(root, sign)) || existsSync(join(homeDir(env), sign))),
  );
}

/** Parses a repeatable `--agent`, whose value may also be a list with commas. */
export function collectAgents(text: string, earlier: string[] = []): string[] {
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  const unknown = names.find((name) => name !== 'all' && !AGENT_NAMES.includes(name));
  if (unknown === undefined) return [...earlier, ...names];
  throw new Failure(`--agent takes ${AGENT_NAMES.join(', ')} or all, not "${unknown}"`, 2);
}
