import { readFileSync, writeSync } from 'node:fs';
import { logError } from '../repo/error-log.ts';
import { findRepo, type Repo } from '../repo/root.ts';
import { isSwitchedOff } from '../repo/settings.ts';
import { claim } from './claim.ts';
import { recordFacts } from './conversation.ts';
import { parseEvent, type EventName, type HookEvent } from './events.ts';
import {
  intervene,
  relevantTo,
  type Intervention,
  type Outcome,
  type Result,
  type Situation,
} from './intervention.ts';
import { replyOf } from './reply.ts';
import { liveSituation } from './situation.ts';

/** A later reply is dropped. The `timeout` in the client's settings ends a hook that is stuck. */
export const DEADLINE_MS = 8000;
const MAX_PAYLOAD_BYTES = 64 * 1024 * 1024;

/** The ledger's part in every hook. */
export interface Bookkeeper {
  /** False keeps an intervention out of this conversation. */
  admits(feature: string, event: HookEvent, situation: Situation): boolean;
  record(event: HookEvent, results: readonly Result[], situation: Situation): void;
}

interface Response {
  outcomes: Outcome[];
  /** The same in the form that Claude Code reads. */
  reply?: object | undefined;
}

function readPayload(): unknown {
  const payload = readFileSync(0);
  if (payload.length > MAX_PAYLOAD_BYTES) throw new Error(`a payload of ${payload.length} bytes`);
  try {
    return JSON.parse(payload.toString().trim());
  } catch {
    // The parser's own message quotes the payload, which must not reach the log.
    throw new Error('the payload is not JSON');
  }
}

/** `process.stdout` takes milliseconds to set up. A full pipe takes part of a reply, or none. */
function writeReply(reply: object): void {
  const bytes = Buffer.from(JSON.stringify(reply));
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(1, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    }
  }
}

async function answer(
  event: HookEvent,
  wanted: Intervention[],
  repo: Repo,
  books: Bookkeeper,
): Promise<Response> {
  if (event.hook_event_name === 'SessionStart' && event.source === 'compact')
    recordFacts(repo, event, [{ kind: 'compacted' }]);
  const situation = liveSituation(repo, process.env, Date.now(), event);
  const admitted = wanted.filter(({ feature }) => books.admits(feature, event, situation));
  const report = (feature: string, error: unknown): void =>
    logError(repo, `${event.hook_event_name} ${feature}`, error);

  const results: Result[] = [];
  for (const result of await intervene(event, admitted, situation, report)) {
    if (process.uptime() * 1000 > DEADLINE_MS) throw new Error('missed the deadline');
    try {
      await result.outcome.effect?.();
      results.push(result);
    } catch (error) {
      report(result.feature, error);
    }
  }

  const outcomes = results.map(({ outcome }) => outcome);
  const reply = replyOf(event.hook_event_name, outcomes);
  recordFacts(
    repo,
    event,
    outcomes.flatMap(({ facts }) => facts ?? []),
  );
  books.record(event, results, situation);
  return { outcomes, reply };
}

/** Runs the interventions that an event concerns. `key` tells it from other events, where two entries may see it. */
export async function respond<Name extends EventName>(
  event: HookEvent,
  interventions: readonly Intervention<Name>[],
  books: Bookkeeper,
  key?: string,
): Promise<Response> {
  let repo: Repo | undefined;
  try {
    const wanted = relevantTo(event, interventions);
    repo = wanted.length > 0 ? findRepo(event.cwd, process.env) : undefined;
    if (repo && claim(repo, event, key)) return await answer(event, wanted, repo, books);
  } catch (error) {
    reportFailure(event.hook_event_name, repo, error);
  }
  return { outcomes: [] };
}

/** Answers the payload on stdin. Whatever goes wrong, it prints nothing, logs one line and exits with 0. */
export async function failOpen(
  name: string,
  replyTo: (payload: unknown) => Promise<object | undefined>,
): Promise<void> {
  try {
    const payload = readPayload();
    const reply = isSwitchedOff(process.env.SKIMLINE) ? undefined : await replyTo(payload);
    if (reply) writeReply(reply);
  } catch (error) {
    reportFailure(name, undefined, error);
  }
}

/** One of Claude Code's hooks. */
export function runHook<Name extends EventName>(
  name: Name,
  interventions: readonly (readonly Intervention<Name>[])[],
  books: Bookkeeper,
): Promise<void> {
  return failOpen(name, async (payload) => {
    const event = parseEvent(payload);
    if (event?.hook_event_name !== name) throw new Error('an unknown payload');
    const call = 'tool_use_id' in event ? event.tool_use_id : undefined;
    return (await respond(event, interventions.flat(), books, call)).reply;
  });
}

function reportFailure(name: string, known: Repo | undefined, error: unknown): void {
  try {
    const repo = known ?? findRepo(process.cwd(), process.env);
    if (repo) logError(repo, name, error);
  } catch {
    // The working directory is gone, and with it the place of the log.
  }
}
