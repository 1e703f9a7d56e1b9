import { setTimeout } from 'node:timers/promises';
import { activityOf } from '../host/activity.ts';
import { block } from '../host/block.ts';
import type { EventOf } from '../host/events.ts';
import type { Outcome, Situation } from '../host/intervention.ts';
import { sizeOf, transcriptAt } from '../host/transcript-files.ts';
import { readSteps, stringOf, type Step } from '../host/transcript.ts';
import { hashText } from '../repo/text.ts';

declare module '../host/conversation.ts' {
  interface Facts {
    /** A command failed. `key` is a hash of the command and its output. */
    failed: { key: number; call: string; told?: true };
  }
}

const TIMES = 3;
const TAIL_BYTES = 2 * 1024 * 1024;
/** The client writes its transcript up to a tenth of a second late. */
const POLL = { times: 8, ms: 50 };
const VARYING = /(?<![\d.])\d[\d.]* ?(?:[mµn]?s|sec(?:onds)?)\b|\d\d:\d\d:\d\d[\d.]*|0x[\da-f]+/g;

/** The steps from one call up to another. Undefined while the transcript lacks either. */
function stepsBetween(
  first: string,
  { transcript_path, agent_id, tool_use_id }: EventOf<'PostToolUseFailure'>,
): Step[] | undefined {
  const { files } = transcriptAt(transcript_path ?? '');
  const file = agent_id ? files.find((each) => each.endsWith(`${agent_id}.jsonl`)) : files[0];
  const steps =
    file && sizeOf(file) > 0 ? [...readSteps(file, { offset: Math.max(0, sizeOf(file) - TAIL_BYTES) })] : [];
  const [from = -1, to = -1] = [first, tool_use_id].map((id) =>
    steps.findIndex((step) => step.kind === 'call' && step.id === id),
  );
  return from >= 0 && to >= 0 ? steps.slice(from, to) : undefined;
}

/** Edits start no hook, so only the transcript tells what happened between two runs. When in doubt, something did. */
async function nothingChangedSince(first: string, event: EventOf<'PostToolUseFailure'>): Promise<boolean> {
  const changesNothing = (step: Step): boolean =>
    step.kind === 'call'
      ? step.input.command === event.tool_input.command || /^(?:read|search)$/.test(activityOf(step).action)
      : step.kind !== 'prompt';
  for (let tries = 0; event.transcript_path && tries < POLL.times; tries++) {
    const steps = stepsBetween(first, event);
    if (steps) return steps.every(changesNothing);
    await setTimeout(POLL.ms);
  }
  return false;
}

/** Says so, once, when a command has failed in the same way three times with no change between. */
export async function noteRepeat(
  event: EventOf<'PostToolUseFailure'>,
  { conversation }: Situation,
): Promise<Outcome> {
  const key = hashText(`${stringOf(event.tool_input.command)}\n${event.error.replace(VARYING, '')}`);
  const fact = { kind: 'failed', key, call: event.tool_use_id } as const;
  const earlier = conversation.recent('failed').filter((failure) => failure.key === key);
  const first = earlier.some(({ told }) => told) ? undefined : earlier.at(1 - TIMES);
  if (!first || !(await nothingChangedSince(first.call, event))) return { facts: [fact] };
  return {
    context: block([
      'This command has now failed three times with the same output, and no file was edited in between.',
    ]),
    facts: [{ ...fact, told: true }],
  };
}
