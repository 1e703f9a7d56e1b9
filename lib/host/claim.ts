import type { Repo } from '../repo/root.ts';
import { loadConversation, recordFacts } from './conversation.ts';
import type { HookEvent } from './events.ts';

declare module './conversation.ts' {
  interface Facts {
    /** This entry of the client's settings was started for this event. */
    claim: { event: string; entry: string };
  }
}

const PREFIX = 'entry=';

/** Names an entry, on its command line, where the client may start another one for the same event. */
export function entryArgument(name: string | number): string {
  return PREFIX + name;
}

/** False when another entry has the event. Each appends its name, and the first on file wins. */
export function claim(repo: Repo, { session_id, hook_event_name }: HookEvent, key?: string): boolean {
  const entry = process.argv.find((word) => word.startsWith(PREFIX));
  if (!entry || !key) return true;
  const [file, event] = [{ session_id, agent_id: 'claims' }, `${hook_event_name} ${key}`];
  recordFacts(repo, file, [{ kind: 'claim', event, entry }]);
  return (
    loadConversation(repo, file)
      .all('claim')
      .find((fact) => fact.event === event)?.entry === entry
  );
}
