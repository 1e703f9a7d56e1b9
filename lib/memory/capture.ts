import type { EventOf } from '../host/events.ts';
import type { Outcome, Situation } from '../host/intervention.ts';
import { unreadAt } from '../host/unread.ts';
import { keepIndexed } from './index/schedule.ts';
import { dropExpiredTurns } from './retention.ts';
import { save } from './store.ts';
import { fileNamer } from './touched.ts';
import { turnsOf } from './turns.ts';

export function capture(event: EventOf<'Stop'>, situation: Situation): Outcome | undefined {
  const { repo, now, settings } = situation;
  if (!settings.enabled('memory')) return undefined;
  const { steps } = unreadAt(event, situation);
  const turns = turnsOf(steps, event.session_id, fileNamer(situation), event.last_assistant_message);
  return {
    effect() {
      save(repo, turns, now);
      dropExpiredTurns(situation);
      keepIndexed(situation);
    },
  };
}
