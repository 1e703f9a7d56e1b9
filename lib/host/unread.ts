import { basename, isAbsolute } from 'node:path';
import { activityOf, type PathNamer } from './activity.ts';
import type { Fact } from './conversation.ts';
import type { HookEvent } from './events.ts';
import type { Situation } from './intervention.ts';
import { sizeOf, transcriptAt } from './transcript-files.ts';
import { contextTokens, MAIN_AGENT, readSteps, type Step } from './transcript.ts';

/** How far each file of a transcript has been read, by its name. */
export type Offsets = Record<string, number>;

declare module './conversation.ts' {
  interface Facts {
    /** `requestAt` is the time of the main agent's last request that was read. */
    transcriptRead: { offsets: Offsets; requestAt?: number };
  }
}

/** Set for the copy of the Stop hook that works off a backlog while nobody waits. */
export const IN_BACKGROUND = 'SKIMLINE_IN_BACKGROUND';
/** About 8 ms of reading. */
const FOREGROUND_BYTES = 768 * 1024;
const BACKGROUND_BYTES = 128 * 1024 * 1024;

interface Unread {
  steps: Step[];
  /** Where the next reading starts. */
  offsets: Offsets;
  /** True when there was too much to read while the user waits, so that nothing was. */
  postponed: boolean;
}

/** Where to go on in a file. One that has shrunk was written anew. */
export function offsetIn(file: string, offsets: Offsets): number {
  const offset = offsets[basename(file)] ?? 0;
  return offset > sizeOf(file) ? 0 : offset;
}

function readOn(path: string, known: Offsets, inBackground: boolean): Unread {
  const files = transcriptAt(path).files.map((file) => ({ file, offset: offsetIn(file, known) }));
  const backlog = files.reduce((sum, { file, offset }) => sum + sizeOf(file) - offset, 0);
  if (backlog > FOREGROUND_BYTES && !inBackground) return { steps: [], offsets: known, postponed: true };
  const steps = files.flatMap((cursor) => [
    ...readSteps(cursor.file, cursor, cursor.offset + BACKGROUND_BYTES),
  ]);
  const offsets = Object.fromEntries(files.map(({ file, offset }) => [basename(file), offset]));
  return { steps, offsets, postponed: false };
}

let last: { event: HookEvent; unread: Unread } | undefined;

/** What the transcript has gained since the last Stop. All interventions of one event share the reading. */
export function unreadAt(event: HookEvent, { conversation, env }: Situation): Unread {
  if (last?.event !== event) {
    const known = Object.assign(
      {},
      ...conversation.all('transcriptRead').map(({ offsets }) => offsets),
    ) as Offsets;
    last = { event, unread: readOn(event.transcript_path ?? '', known, Boolean(env[IN_BACKGROUND])) };
  }
  return last.unread;
}

/** The `opened` and `usage` facts of one agent's steps. What came before a compaction is left out. */
export function factsOf(steps: readonly Step[], nameOf: PathNamer, agent = MAIN_AGENT): Fact[] {
  const own = steps.filter((step) => step.agent === agent);
  const recent = own.slice(own.findLastIndex(({ kind }) => kind === 'compaction') + 1);
  const failed = new Set(recent.flatMap((step) => (step.kind === 'result' && step.failed ? step.id : [])));
  const opened = recent.flatMap((step) => {
    if (step.kind !== 'call' || failed.has(step.id)) return [];
    const { action, paths } = activityOf(step);
    return action === 'read' || action === 'edit' ? paths.map((path) => nameOf(path, step.cwd)) : [];
  });
  const paths = [...new Set(opened)].filter((path) => !isAbsolute(path));
  const request = recent.findLast((step) => step.kind === 'request');
  const facts: Fact[] = paths.length > 0 ? [{ kind: 'opened', paths }] : [];
  if (request)
    facts.push({ kind: 'usage', model: request.model, contextTokens: contextTokens(request.usage) });
  return facts;
}
