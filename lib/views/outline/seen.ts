import type { Conversation } from '../../host/conversation.ts';

declare module '../../host/conversation.ts' {
  interface Facts {
    /**
     * What the agent knows of a large file that it asked for whole: an outline, its text, or that it has seen only
     * an outline. `lines` is how many the client would have given.
     */
    seen: { path: string; as: 'outline' | 'text' | 'warning'; lines?: number };
    /** This Read was cut to one line, so that its result can be replaced. */
    narrowed: { call: string };
  }
}

export function wasAskedFor(path: string, conversation: Conversation): boolean {
  return conversation.recent('seen').some((fact) => fact.path === path && fact.as !== 'warning');
}

/** This outlasts a compaction: a summary cannot hold what the agent never saw. */
export function isKnownOnlyInPart(path: string, conversation: Conversation): boolean {
  return conversation.all('seen').findLast((fact) => fact.path === path)?.as === 'outline';
}
