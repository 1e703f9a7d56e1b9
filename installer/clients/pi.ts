import { join } from 'node:path';
import { homeDir } from '../../lib/repo/home.ts';
import { pluginClient } from '../agents/plugin-client.ts';
import type { Client } from '../client.ts';

export const pi: Client = {
  name: 'pi',
  title: 'Pi',
  signs: ['.pi'],
  ...pluginClient({
    bundle: 'pi-extension.cjs',
    exported: 'export default',
    inProject: '.pi/extensions/skimline.ts',
    forUser: (env) =>
      join(env.PI_CODING_AGENT_DIR || join(homeDir(env), '.pi/agent'), 'extensions/skimline.ts'),
  }),
  notes: ({ scope }) =>
    scope === 'local' ? ['Pi loads the extension once you have trusted this project.'] : [],
};
