import { activityOf, type Activity, type PathNamer } from '../host/activity.ts';
import type { Step, Usage } from '../host/transcript.ts';
import type { Offsets } from '../host/unread.ts';

/** What a hook gave the model. */
export interface Booking {
  kind: 'booking';
  feature: string;
  /** The tool call that it answered. */
  call?: string;
  /** Characters of context, or of the reason for a refusal. */
  addedChars?: number;
  denied?: true;
  /** The text went into the prompt of the subagent that the call started. */
  forSubagent?: true;
  /** The files that the context pointed to. */
  paths?: string[];
  replaced?: { baselineChars: number; sentChars: number; path?: string };
}

/** One line of the ledger. docs/savings.md describes the format. */
export type Entry = { at: number; agent: string } & (
  | Booking
  | { kind: 'request'; id: string; model: string; usage: Usage }
  | { kind: 'prompt'; id: string }
  | ({ kind: 'call'; id: string; request: string; tool: string } & Omit<Activity, 'lines'>)
  | { kind: 'result'; id: string; chars: number; failed?: true }
  | { kind: 'compaction' }
  /** Ends the entries taken from the transcript, and says how far they reach. */
  | { kind: 'mark'; offsets: Offsets; heldOut?: boolean }
);
export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

/** A step's sizes and paths, without its text. */
export function entryOf(step: Step, nameOf: PathNamer): Entry | undefined {
  const { kind, at, agent } = step;
  switch (kind) {
    case 'request':
      return { kind, at, agent, id: step.id, model: step.model, usage: step.usage };
    case 'prompt':
      return { kind, at, agent, id: step.id };
    case 'call': {
      const { action, paths, whole } = activityOf(step);
      const { id, request, tool } = step;
      return {
        kind,
        at,
        agent,
        id,
        request,
        tool,
        action,
        whole,
        paths: paths.map((path) => nameOf(path, step.cwd)),
      };
    }
    case 'result':
      return { kind, at, agent, id: step.id, chars: step.text.length, failed: step.failed || undefined };
    case 'compaction':
      return { kind, at, agent };
    default:
      return undefined;
  }
}

export function entriesOf(steps: Iterable<Step>, nameOf: PathNamer): Entry[] {
  const entries: Entry[] = [];
  for (const step of steps) {
    const entry = entryOf(step, nameOf);
    if (entry) entries.push(entry);
  }
  return distinct(entries);
}

/** Each request, call and result once, where it first appears. A request gets the usage of its final record. */
export function distinct<T extends Entry | { kind: 'effect' }>(entries: readonly T[]): T[] {
  const places = new Map<string, number>();
  const kept: T[] = [];
  for (const entry of entries) {
    const id = entry.kind === 'compaction' ? `${entry.agent} ${entry.at}` : 'id' in entry && entry.id;
    const key = `${entry.kind} ${id}`;
    const place = id ? places.get(key) : undefined;
    if (place === undefined) {
      places.set(key, kept.push(entry) - 1);
      continue;
    }
    const first = kept[place]!;
    if (entry.kind === 'request' && first.kind === 'request' && entry.usage.output >= first.usage.output)
      kept[place] = { ...first, usage: entry.usage };
  }
  return kept;
}
