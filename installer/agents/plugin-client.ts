import { join } from 'node:path';
import type { Environment } from '../../lib/repo/home.ts';
import type { Client } from '../client.ts';
import { OWN_MARK, ownFile } from '../edit.ts';
import { launchOf } from '../hook-entries.ts';
import { currentRuntime } from '../locations.ts';

interface Loader {
  /** The bundle whose `connect` takes what the client hands its plugins. */
  bundle: string;
  /** How the module must export its function. */
  exported: string;
  inProject: string;
  forUser(env: Environment): string;
}

/** A client that loads a module of ours. That module only leads to the runtime, so an upgrade leaves it as it is. */
export function pluginClient({
  bundle,
  exported,
  inProject,
  forUser,
}: Loader): Pick<Client, 'scopes' | 'edits' | 'probe'> {
  const source = (env: Environment, overruledBy: string[]): string => `// ${OWN_MARK}
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';

const runtime = ${JSON.stringify(currentRuntime(env))};
const overruledBy = ${JSON.stringify(overruledBy)};

${exported} async (client) => {
  const bundle = \`\${runtime}/${bundle}\`;
  if (!existsSync(bundle) || overruledBy.some(existsSync)) return {};
  return createRequire(bundle)(bundle).connect(runtime, client);
};
`;
  return {
    scopes: ['local', 'global'],
    // The client loads both, so the project's module gives way to the user's.
    edits: ({ scope, root, env }) => [
      scope === 'global'
        ? ownFile(forUser(env), source(env, []), true)
        : ownFile(join(root, inProject), source(env, [forUser(env)]), true),
    ],
    probe: ({ env }, turn) => ({
      launch: launchOf('agent-hook.cjs', [], env),
      payload: { kind: 'prompt', session: crypto.randomUUID(), ...turn },
    }),
  };
}
