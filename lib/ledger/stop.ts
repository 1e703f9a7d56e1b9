import { pathNamer } from '../host/activity.ts';
import type { EventOf } from '../host/events.ts';
import type { Outcome, Situation } from '../host/intervention.ts';
import { MAIN_AGENT } from '../host/transcript.ts';
import { factsOf, IN_BACKGROUND, unreadAt } from '../host/unread.ts';
import { startInBackground } from '../repo/background.ts';
import { clip } from '../repo/text.ts';
import { book, markLastSession } from './book.ts';
import { entriesOf } from './entries.ts';
import { isHeldOut } from './holdout.ts';
import { noteStateDir } from './repositories.ts';

/** Keeps the payload within one write to a pipe, so that the hook does not wait for its reader. */
const PASSED_ANSWER_CHARS = 2000;

function stopAgainInBackground(event: EventOf<'Stop'>, { env }: Situation): void {
  const last_assistant_message = clip(event.last_assistant_message ?? '', PASSED_ANSWER_CHARS);
  const payload = JSON.stringify({ ...event, last_assistant_message });
  startInBackground('hook-stop.cjs', [], { ...env, [IN_BACKGROUND]: '1' }, payload);
}

/** Moves the place in the transcript on, and tells later hooks what the agent has opened. */
export function followTranscript(event: EventOf<'Stop'>, situation: Situation): Outcome | undefined {
  const { steps, offsets, postponed } = unreadAt(event, situation);
  if (postponed) return { effect: () => stopAgainInBackground(event, situation) };
  const requestAt = steps.findLast(({ kind, agent }) => kind === 'request' && agent === MAIN_AGENT)?.at;
  return {
    facts: [...factsOf(steps, pathNamer(situation.env)), { kind: 'transcriptRead', offsets, requestAt }],
  };
}

export function logTurn(event: EventOf<'Stop'>, situation: Situation): Outcome | undefined {
  const { steps, offsets } = unreadAt(event, situation);
  if (steps.length === 0) return undefined;
  const { repo, env, now, settings, conversation } = situation;
  return {
    effect() {
      const heldOut = isHeldOut(event.session_id, settings);
      const entries = entriesOf(steps, pathNamer(env));
      book(repo, event.session_id, [
        ...entries,
        { kind: 'mark', at: now, agent: MAIN_AGENT, offsets, heldOut },
      ]);
      markLastSession(repo, event.session_id);
      if (conversation.all('usage').length === 0) noteStateDir(repo.stateDir, env);
    },
  };
}
