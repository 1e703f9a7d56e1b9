import { join } from 'node:path';
import type { Client } from '../client.ts';
import { commandLineOf, TIMEOUT_SECONDS, type Handler } from '../hook-entries.ts';
import { hookEntries } from '../json-edits.ts';
import type { Target } from '../target.ts';

function handler({ env }: Target): Handler & { name: string } {
  const command = commandLineOf('gemini-hook.cjs', [], env);
  return { name: 'skimline', type: 'command', command, timeout: TIMEOUT_SECONDS * 1000 };
}

export const gemini: Client = {
  name: 'gemini',
  title: 'Gemini CLI',
  scopes: ['local', 'global'],
  signs: ['.gemini/settings.json', 'GEMINI.md'],
  edits(target) {
    const base = (target.scope === 'global' && target.env.GEMINI_CLI_HOME) || target.root;
    const hooks = [handler(target)];
    return [
      hookEntries(join(base, '.gemini', 'settings.json'), {
        SessionStart: [{ hooks }],
        BeforeAgent: [{ hooks }],
        BeforeTool: [{ matcher: '^(write_file|run_shell_command)$', hooks }],
        AfterTool: [{ matcher: '^(read_file|run_shell_command)$', hooks }],
      }),
    ];
  },
  probe: (target, turn) => ({
    launch: handler(target),
    payload: { hook_event_name: 'BeforeAgent', session_id: crypto.randomUUID(), ...turn },
  }),
  notes: ({ scope }) =>
    scope === 'local' ? ["Gemini CLI runs a project's hooks only in a trusted folder."] : [],
};
