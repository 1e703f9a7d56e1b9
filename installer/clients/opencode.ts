import { join } from 'node:path';
import { homeDir } from '../../lib/repo/home.ts';
import { pluginClient } from '../agents/plugin-client.ts';
import type { Client } from '../client.ts';

export const opencode: Client = {
  name: 'opencode',
  title: 'OpenCode',
  signs: ['.opencode', 'opencode.json', 'opencode.jsonc', '.config/opencode'],
  ...pluginClient({
    bundle: 'opencode-plugin.cjs',
    exported: 'export const Skimline =',
    inProject: '.opencode/plugins/skimline.js',
    forUser: (env) =>
      join(env.XDG_CONFIG_HOME || join(homeDir(env), '.config'), 'opencode/plugins/skimline.js'),
  }),
};
