import { posix } from 'node:path';
import type { EventOf } from '../host/events.ts';
import type { Situation } from '../host/intervention.ts';
import { termsOf } from '../index/words.ts';
import type { TouchedFile } from './memories.ts';
import { packetOf } from './packet.ts';
import { progressOf, stepsUntil, type Progress } from './progress.ts';

/** A summary that has this share of a sentence's words is taken to say it. */
const COVERED = 0.7;

function lackedBy(summary: string, progress: Progress): Progress {
  const said = new Set(termsOf(summary));
  const lacks = (text = ''): boolean => {
    const terms = [...new Set(termsOf(text))];
    return terms.filter((term) => said.has(term)).length < COVERED * terms.length;
  };
  const names = [...progress.changed, ...progress.read].map(({ path }) => posix.basename(path));
  const words = new Set(summary.split(/[^\w.$-]+/).map((word) => word.replace(/\.+$/, '')));
  const lacksFile = ({ path }: TouchedFile): boolean => {
    const name = posix.basename(path);
    return !summary.includes(path) && !(words.has(name) && names.indexOf(name) === names.lastIndexOf(name));
  };
  return {
    goal: lacks(progress.goal) ? progress.goal : undefined,
    requests: progress.requests.filter(lacks),
    decisions: progress.decisions.filter(lacks),
    todos: progress.todos.filter(lacks),
    changed: progress.changed.filter(lacksFile),
    read: progress.read.filter(lacksFile),
    failure: lacks(progress.failure) ? progress.failure : undefined,
  };
}

/** A packet of what a compaction's summary leaves out. */
export function restorationOf(
  {
    session_id,
    transcript_path,
    compact_summary,
  }: Pick<EventOf<'PostCompact'>, 'session_id' | 'transcript_path' | 'compact_summary'>,
  situation: Pick<Situation, 'repo' | 'env' | 'now'>,
): string | undefined {
  const progress = progressOf(stepsUntil(transcript_path!, situation.now), session_id, situation);
  // The client drops the model's notes before the summary.
  const summary = compact_summary.replace(/^\s*<analysis>[^]*?<\/analysis>/, '');
  return packetOf('From before the compaction, and not in its summary:', lackedBy(summary, progress));
}
