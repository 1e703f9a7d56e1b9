import { MAIN_AGENT } from '../host/transcript.ts';
import type { Entry, EntryOf } from './entries.ts';

/** What Skimline did to a conversation, as counts. Each is measured, except in a replay. */
export interface Counts {
  /** Times that the feature spoke. */
  uses: number;
  /** What the client would have sent, less what the transcript shows was sent. */
  keptOutChars: number;
  addedChars: number;
  /** Later reads of what was left out. */
  followUpChars: number;
  extraTurns: number;
  /** Replacements that the client did not use. They earn nothing. */
  dropped: number;
  hints: number;
  /** Hints after which the agent opened one of the files, before the next prompt. */
  hintsFollowed: number;
}

/** Counts at their place among the entries: the agent's next request is the first to feel them. */
export interface Effect {
  kind: 'effect';
  at: number;
  agent: string;
  feature: string;
  counts: Partial<Counts>;
  /** The output that each extra turn took, where a recorded request tells. */
  turnOutput?: number;
}

export type Settled = Entry | Effect;
type Booking = EntryOf<'booking'>;

/** Bookings are written at once, the transcript's entries at the end of the turn, so each must find its place. */
function placeOf(booking: Booking, from: number, entries: readonly Settled[]): number {
  let firstRequest: number | undefined;
  for (let place = from; place < entries.length; place++) {
    const entry = entries[place]!;
    if (entry.kind !== 'request' || entry.agent !== booking.agent) continue;
    if (entry.at >= booking.at) return place;
    firstRequest ??= place;
  }
  return firstRequest ?? entries.length;
}

function isFollowed({ paths = [], agent }: Booking, from: number, entries: readonly Settled[]): boolean {
  for (let place = from; place < entries.length; place++) {
    const entry = entries[place]!;
    if (entry.agent !== agent) continue;
    if (entry.kind === 'prompt') break;
    if (
      entry.kind === 'call' &&
      entry.action !== 'search' &&
      entry.paths.some((path) => paths.includes(path))
    )
      return true;
  }
  return false;
}

function replacementCounts({ replaced }: Booking, result: Settled | undefined): Partial<Counts> {
  if (!replaced || result?.kind !== 'result') return {};
  const { chars } = result;
  if (Math.abs(chars - replaced.sentChars) > Math.abs(chars - replaced.baselineChars)) return { dropped: 1 };
  return { keptOutChars: replaced.baselineChars - chars };
}

/** For each file, the feature that left a part of it out. Reading the file again is that feature's cost. */
class FollowUps {
  private readonly owners = new Map<string, Map<string, string>>();
  private readonly calls = new Map<string, { request: string; feature: string | undefined }>();
  /** Requests that asked for something besides follow-ups, or whose turn is already charged. */
  private readonly accounted = new Set<string>();

  leftOut(agent: string, path: string, feature: string): void {
    this.owners.set(agent, (this.owners.get(agent) ?? new Map<string, string>()).set(path, feature));
  }

  compacted(agent: string): void {
    this.owners.delete(agent);
  }

  called({ id, agent, request, action, paths }: EntryOf<'call'>): void {
    const owners = action === 'edit' ? undefined : this.owners.get(agent);
    const feature = paths.map((path) => owners?.get(path)).find(Boolean);
    this.calls.set(id, { request, feature });
    if (!feature) this.accounted.add(request);
  }

  answered({ id, chars }: EntryOf<'result'>): Pick<Effect, 'feature' | 'counts'> | undefined {
    const { request = '', feature } = this.calls.get(id) ?? {};
    if (!feature) return undefined;
    const extraTurns = this.accounted.has(request) ? 0 : 1;
    this.accounted.add(request);
    return { feature, counts: { followUpChars: chars, extraTurns } };
  }
}

/** Older transcripts do not say which call started a subagent, so it is the next one to make a request. */
function subagentFinder(entries: readonly Settled[]): (call: string | undefined) => number | undefined {
  const starts = new Map<string, number>();
  const calledAt = new Map<string | undefined, number>();
  entries.forEach((entry, place) => {
    if (entry.kind === 'call') calledAt.set(entry.id, entry.at);
    if (entry.kind === 'request' && entry.agent !== MAIN_AGENT && !starts.has(entry.agent))
      starts.set(entry.agent, place);
  });
  const unclaimed = [...starts.values()].sort((a, b) => entries[a]!.at - entries[b]!.at);
  return (call) => {
    const next = unclaimed.findIndex((place) => entries[place]!.at >= (calledAt.get(call) ?? Infinity));
    return next < 0 ? undefined : unclaimed.splice(next, 1)[0];
  };
}

/** Turns each booking into what the transcript shows came of it. */
export function settle(entries: readonly Settled[]): Settled[] {
  const results = new Map(
    entries.flatMap((entry, place) => (entry.kind === 'result' ? [[entry.id, place]] : [])),
  );
  const subagentOf = subagentFinder(entries);
  const due = new Map<number, Booking[]>();
  entries.forEach((entry, from) => {
    if (entry.kind !== 'booking') return;
    const start = entry.forSubagent && subagentOf(entry.call);
    const place = start ?? results.get(entry.call ?? '') ?? placeOf(entry, from, entries);
    const agent = start === undefined ? entry.agent : entries[start]!.agent;
    due.set(place, [...(due.get(place) ?? []), { ...entry, agent }]);
  });

  const settled: Settled[] = [];
  const followUps = new FollowUps();
  const outputs = new Map<string, number>();
  for (let place = 0; place <= entries.length; place++) {
    const entry = entries[place];
    const followUp = entry?.kind === 'result' && followUps.answered(entry);
    if (followUp)
      settled.push({
        kind: 'effect',
        at: entry.at,
        agent: entry.agent,
        ...followUp,
        turnOutput: outputs.get(entry.agent),
      });
    for (const booking of due.get(place) ?? []) {
      const { agent, feature, addedChars, denied, paths, replaced } = booking;
      const counts: Partial<Counts> = {
        uses: 1,
        addedChars: addedChars ?? 0,
        extraTurns: denied ? 1 : 0,
        ...replacementCounts(booking, entry),
        ...(paths?.length && { hints: 1, hintsFollowed: Number(isFollowed(booking, place, entries)) }),
      };
      settled.push({
        kind: 'effect',
        at: (entry ?? booking).at,
        agent,
        feature,
        counts,
        turnOutput: outputs.get(agent),
      });
      if (replaced?.path && counts.keptOutChars !== undefined)
        followUps.leftOut(agent, replaced.path, feature);
    }
    if (entry?.kind === 'call') followUps.called(entry);
    if (entry?.kind === 'compaction') followUps.compacted(entry.agent);
    if (entry?.kind === 'request') outputs.set(entry.agent, entry.usage.output);
    if (entry && entry.kind !== 'booking') settled.push(entry);
  }
  return settled;
}
