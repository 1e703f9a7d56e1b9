import type { HookEvent } from '../host/events.ts';
import type { Result } from '../host/intervention.ts';
import type { Bookkeeper } from '../host/runner.ts';
import { book } from './book.ts';
import type { EntryOf } from './entries.ts';
import { isHeldOut } from './holdout.ts';

/** These give the model nothing, so they also run in a conversation that is held out. */
const SILENT_FEATURES = ['ledger', 'transcript', 'slash', 'agentPath', 'index', 'capture', 'advice'];

/** The client puts a line such as "PostToolUse:Read hook additional context:" and a tag around our text. */
const FRAME_CHARS = 80;

export function bookingsOf(event: HookEvent, results: readonly Result[], at: number): EntryOf<'booking'>[] {
  return results.flatMap(({ feature, outcome: { context, deny, addedToInput, paths, replacement } }) => {
    const added = deny ?? context ?? addedToInput;
    if (!added && !replacement) return [];
    return {
      kind: 'booking',
      at,
      agent: event.agent_id ?? 'main',
      feature,
      call: 'tool_use_id' in event ? event.tool_use_id : undefined,
      addedChars: added ? added.length + FRAME_CHARS : undefined,
      denied: deny ? true : undefined,
      forSubagent: addedToInput ? true : undefined,
      paths,
      replaced: replacement && {
        baselineChars: replacement.baselineChars,
        sentChars: replacement.sentChars,
        path: replacement.path,
      },
    };
  });
}

export const bookkeeper: Bookkeeper = {
  admits: (feature, event, { settings }) =>
    SILENT_FEATURES.includes(feature) || !isHeldOut(event.session_id, settings),
  record(event, results, situation) {
    const bookings = bookingsOf(event, results, situation.now);
    if (bookings.length > 0 && situation.settings.enabled('ledger'))
      book(situation.repo, event.session_id, bookings);
  },
};
