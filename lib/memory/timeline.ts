import { idKey } from './index/keys.ts';
import type { Shelf } from './index/shelf.ts';
import { distinct, type Turn } from './memories.ts';
import { latestOn } from './select.ts';

export interface PastConversation {
  session: string;
  startedAt: number;
  endedAt: number;
  turns: number;
  changedFiles: number;
  /** Its first request. */
  title: string;
}

function conversationOf(session: string, turns: readonly Turn[]): PastConversation {
  return {
    session,
    startedAt: turns[0]!.at,
    endedAt: turns.at(-1)!.at,
    turns: turns.length,
    changedFiles: new Set(turns.flatMap(({ changed }) => changed.map(({ path }) => path))).size,
    title: turns.find(({ asked }) => asked)?.asked ?? '',
  };
}

/** The most recent first. */
export function latestConversations(shelf: Shelf, count: number): PastConversation[] {
  const latest = latestOn(shelf, count, ({ session }) => session).reverse();
  return [...new Set(latest.flatMap(({ session }) => session ?? []))].slice(0, count).flatMap((session) => {
    const own = shelf.candidates(idKey(session)).filter((memory) => memory.session === session);
    const turns = distinct(own).filter((memory) => memory.kind === 'turn');
    return turns.length > 0 ? conversationOf(session, turns) : [];
  });
}
