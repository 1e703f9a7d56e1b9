import type { LineRange } from '../host/intervention.ts';
import { hashText } from '../repo/text.ts';

export const MEMORY_VERSION = 1;

interface Stored {
  v: typeof MEMORY_VERSION;
  id: string;
  /** Milliseconds since 1970. */
  at: number;
  /** The conversation that it comes from. */
  session?: string;
}

/** What someone asked to have remembered. */
export interface Note extends Stored {
  kind: 'decision' | 'note';
  text: string;
  reason?: string;
  /** The code that it is about, and a hash of that code as it was. */
  code?: { path: string; symbol?: string; hash: number };
  /** The id of the note that this one replaces. */
  supersedes?: string;
}

export interface TouchedFile {
  path: string;
  lines?: LineRange[];
  symbols?: string[];
}

/** A prompt and what came of it, captured when the turn ended. */
export interface Turn extends Stored {
  kind: 'turn';
  /** Empty when the agent went on by itself. */
  asked: string;
  answer: string;
  read: TouchedFile[];
  changed: TouchedFile[];
  commands: { command: string; failed: boolean }[];
}

export type Memory = Note | Turn;

/** The fewest characters that stand for an id. */
export const SHORTEST_ID = 4;
export const MAX_NOTE_CHARS = 2000;
export const MAX_GIST_CHARS = 700;
export const MAX_COMMAND_CHARS = 160;

/** The same origin always gives the same id, which is what lets an import skip what is known or forgotten. */
export function idOf(origin: string): string {
  const hex = (text: string): string => hashText(text).toString(16).padStart(8, '0');
  return (hex(origin) + hex([...origin].reverse().join(''))).slice(0, 12);
}

/** The words that a note is matched by. */
export function wordsOfNote({ text, reason, code }: Note): string {
  return [text, reason, code?.path.replace(/^.*\/|\.\w+$/g, ''), code?.symbol].filter(Boolean).join(' ');
}

export function noteText({ text, reason }: Note): string {
  return reason ? `${text}, because ${reason}` : text;
}

/** Each once, oldest first. */
export function distinct(memories: readonly Memory[]): Memory[] {
  const seen = new Set<string>();
  return memories.filter(({ id }) => !seen.has(id) && seen.add(id)).sort((a, b) => a.at - b.at);
}
