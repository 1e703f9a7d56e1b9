import { appendFileSync } from 'node:fs';
import type { Intervention } from '../lib/host/intervention.ts';
import { launcherDir, shellWord } from './locations.ts';

/** Puts `skimline` at the end of the PATH of the agent's shell, whatever the user's own PATH holds. */
export const agentPath: Intervention<'SessionStart'>[] = [
  {
    feature: 'agentPath',
    run(_event, { env }) {
      const file = env.CLAUDE_ENV_FILE;
      if (!file) return undefined;
      // Git Bash would take the colon of C:\ for the end of an entry.
      const folder = launcherDir(env).replace(/^(\w):\\.*/s, (path, drive: string) =>
        `/${drive}${path.slice(2)}`.replaceAll('\\', '/'),
      );
      return { effect: () => appendFileSync(file, `\nexport PATH="$PATH":${shellWord(folder)}\n`) };
    },
  },
];
