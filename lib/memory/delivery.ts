import { closeSync, openSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CONVERSATIONS_FOLDER } from '../host/conversation.ts';
import type { HookEvent } from '../host/events.ts';
import type { Outcome, Situation } from '../host/intervention.ts';
import { countOf, fieldsOf, stringOf } from '../host/transcript.ts';
import type { Repo } from '../repo/root.ts';
import { PRIVATE_FILE, readJsonLines, stateFile } from '../repo/state.ts';
import { filesIn, MEMORY_FOLDER } from './store.ts';

declare module '../host/conversation.ts' {
  interface Facts {
    /** PostCompact must stay silent, so its packet waits here for the next event. */
    restoration: { text: string; at: number };
    restored: object;
  }
}

export const HANDOFF_LIFETIME_MS = 60 * 60 * 1000;

/** Newer clients name their process, which keeps a packet from the /clear of another terminal. */
export function handoffName({ worktree }: Repo, clientProcess = ''): string {
  return join(
    MEMORY_FOLDER,
    `handoff.${worktree}.${/^\d+$/.test(clientProcess) ? clientProcess : 'any'}.json`,
  );
}

export function waitingHandoffs(repo: Repo): string[] {
  return filesIn(repo, MEMORY_FOLDER, /^handoff\./).map((name) => join(repo.stateDir, name));
}

/** Of hooks that run at once, only the one whose `claim` succeeds speaks. */
function claimed(outcome: Outcome, claim: () => void): Outcome {
  outcome.effect = () => {
    try {
      claim();
    } catch (error) {
      if (!/^E(?:EXIST|NOENT)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
      outcome.context = outcome.notice = undefined;
    }
  };
  return outcome;
}

export function deliverHandoff({ repo, env, now }: Situation): Outcome | undefined {
  const paths = [handoffName(repo, env.CLAUDE_PID), handoffName(repo)].map((name) =>
    join(repo.stateDir, name),
  );
  for (const path of paths) {
    const { at, text } = fieldsOf(readJsonLines(path)[0]);
    if (text && now - countOf(at) <= HANDOFF_LIFETIME_MS)
      return claimed({ context: stringOf(text), notice: 'Skimline: starting from your handoff.' }, () =>
        unlinkSync(path),
      );
  }
  return { effect: () => paths.forEach((path) => rmSync(path, { force: true })) };
}

export function deliverRestoration(event: HookEvent, { repo, conversation }: Situation): Outcome | undefined {
  const waiting = conversation.recent('restoration').at(-1);
  if (!waiting || conversation.recent('restored').length > 0) return undefined;
  const marker = join(
    CONVERSATIONS_FOLDER,
    `${event.session_id.replaceAll(':', '_')}.${waiting.at}.restored`,
  );
  return claimed({ context: waiting.text, facts: [{ kind: 'restored' }] }, () =>
    closeSync(openSync(stateFile(repo, marker), 'wx', PRIVATE_FILE)),
  );
}
