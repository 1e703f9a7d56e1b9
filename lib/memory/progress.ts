import type { Situation } from '../host/intervention.ts';
import { parseCommandLine } from '../host/shell-syntax.ts';
import { sizeOf } from '../host/transcript-files.ts';
import { MAIN_AGENT, readSteps, stringOf, type Step } from '../host/transcript.ts';
import { distilText } from '../logs/distil.ts';
import { MAX_COMMAND_CHARS, noteText, type TouchedFile } from './memories.ts';
import { scrub } from './scrub.ts';
import { forgottenIds, stored } from './store.ts';
import { openTodos } from './todos.ts';
import { exchangesOf, fileNamer, touchedIn, type Exchange } from './touched.ts';
import { commandsIn, gistOf, lastAnswer, splitTurns, turnId } from './turns.ts';

/** Where a conversation's work stands. Lists have the most recent first; to-dos are in their own order. */
export interface Progress {
  goal?: string;
  /** What the user wants the next conversation to know. */
  remark?: string;
  requests: string[];
  answer?: string;
  decisions: string[];
  todos: string[];
  changed: TouchedFile[];
  read: TouchedFile[];
  failure?: string;
  git?: string;
}

const HEAD_BYTES = 1024 * 1024;
const TAIL_BYTES = 32 * 1024 * 1024;
const CAUSE_BYTES = 380;
const CHARS = { goal: 300, request: 160, answer: 240, decision: 200, todo: 100 };

/** Of a very long transcript, the start for its goal and the end for the rest. */
export function stepsUntil(path: string, until: number): Step[] {
  const cursor = { offset: 0 };
  const head = [...readSteps(path, cursor, HEAD_BYTES)];
  const rest = readSteps(path, { offset: Math.max(cursor.offset, sizeOf(path) - TAIL_BYTES) });
  return [...head, ...rest].filter(({ at }) => at <= until);
}

/** The same check, whatever it was piped into. */
function checkOf({ call }: Exchange): string {
  const { commands } = parseCommandLine(stringOf(call.input.command));
  return JSON.stringify(commands.filter(({ piped }) => !piped).map(({ program, args }) => [program, args]));
}

function lastFailure(exchanges: readonly Exchange[]): string | undefined {
  const commands = commandsIn(exchanges);
  // Other errors are refusals, of a command that never ran.
  const place = commands.findLastIndex(({ result }) => result.failed && result.text.startsWith('Exit code'));
  const failed = commands[place];
  if (
    !failed ||
    commands.slice(place + 1).some((later) => !later.result.failed && checkOf(later) === checkOf(failed))
  )
    return undefined;
  const cause = distilText(failed.result.text, { maxBytes: CAUSE_BYTES }).text.split('\n');
  const lines = cause.filter((line) => line.trim() && !/^\[(?:skimline:|…|also left out)/.test(line));
  return `${scrub(stringOf(failed.call.input.command), MAX_COMMAND_CHARS)} => ${scrub(lines.join(' | '), CAUSE_BYTES)}`;
}

export function progressOf(
  steps: readonly Step[],
  session: string,
  situation: Pick<Situation, 'repo' | 'env' | 'now'>,
): Progress {
  const forgotten = forgottenIds(situation.repo);
  const kept = splitTurns(steps).flatMap((turn) => (forgotten.has(turnId(turn) ?? '-') ? [] : turn));
  const prompts = kept.flatMap((step) =>
    step.kind === 'prompt' && step.agent === MAIN_AGENT ? step.text : [],
  );
  const exchanges = exchangesOf(kept);
  const { read, changed } = touchedIn(exchanges, fileNamer(situation));
  const notes = stored(situation.repo, ['notes'])
    .filter((memory) => memory.kind !== 'turn')
    .filter(({ at }) => at <= situation.now);
  const superseded = new Set(notes.map(({ supersedes }) => supersedes));
  const startedAt = steps[0]?.at ?? Infinity;
  const own = notes.filter(
    (note) => !superseded.has(note.id) && (note.session ? note.session === session : note.at >= startedAt),
  );
  return {
    goal: prompts[0] && scrub(prompts[0], CHARS.goal),
    requests: prompts
      .slice(1)
      .slice(-4)
      .map((prompt) => scrub(prompt, CHARS.request))
      .reverse(),
    answer: gistOf(lastAnswer(kept), CHARS.answer),
    decisions: own.map((note) => scrub(noteText(note), CHARS.decision)).reverse(),
    todos: openTodos(exchanges).map((todo) => scrub(todo, CHARS.todo)),
    changed,
    read: read.filter(({ path }) => !changed.some((file) => file.path === path)),
    failure: lastFailure(exchanges),
  };
}
