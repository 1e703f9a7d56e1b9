import { join } from 'node:path';
import { entryArgument } from '../../lib/host/claim.ts';
import type { Client } from '../client.ts';
import { commandLineOf, TIMEOUT_SECONDS, type Handler } from '../hook-entries.ts';
import { hookEntries } from '../json-edits.ts';
import type { Target } from '../target.ts';

/** Codex starts the user's entry and the project's, even when they are the same. */
function handler({ scope, env }: Target): Handler {
  const command = commandLineOf('codex-hook.cjs', [entryArgument(scope)], env);
  return { type: 'command', command, timeout: TIMEOUT_SECONDS };
}

export const codex: Client = {
  name: 'codex',
  title: 'Codex CLI',
  scopes: ['local', 'global'],
  signs: ['.codex'],
  edits(target) {
    const folder = (target.scope === 'global' && target.env.CODEX_HOME) || join(target.root, '.codex');
    const hooks = [handler(target)];
    return [
      hookEntries(join(folder, 'hooks.json'), {
        SessionStart: [{ hooks }],
        UserPromptSubmit: [{ hooks }],
        PreToolUse: [{ matcher: '^(Bash|apply_patch)$', hooks }],
        PostToolUse: [{ matcher: '^Bash$', hooks }],
      }),
    ];
  },
  probe: (target, turn) => ({
    launch: handler(target),
    payload: { hook_event_name: 'UserPromptSubmit', session_id: crypto.randomUUID(), ...turn },
  }),
  notes: () => ['Codex runs these hooks once you have reviewed and trusted them under /hooks.'],
};
