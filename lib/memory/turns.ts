import { activityOf } from '../host/activity.ts';
import { MAIN_AGENT, stringOf, type Step } from '../host/transcript.ts';
import { idOf, MAX_COMMAND_CHARS, MAX_GIST_CHARS, MEMORY_VERSION, type Turn } from './memories.ts';
import { scrub } from './scrub.ts';
import { exchangesOf, touchedIn, type Exchange, type FileNamer } from './touched.ts';

const MAX_FILES = 40;
const MAX_COMMANDS = 12;

/** The steps of each turn, with those of subagents among them. */
export function splitTurns(steps: readonly Step[]): Step[][] {
  const hasSubagents = steps.some(({ agent }) => agent !== MAIN_AGENT);
  const turns: Step[][] = [];
  for (const step of hasSubagents ? steps.toSorted((a, b) => a.at - b.at) : steps) {
    if (turns.length === 0 || (step.kind === 'prompt' && step.agent === MAIN_AGENT)) turns.push([]);
    turns.at(-1)!.push(step);
  }
  return turns;
}

/** Undefined for steps that hold neither a prompt nor a tool call. */
export function turnId(steps: readonly Step[]): string | undefined {
  const first = steps.find((step) => step.kind === 'prompt' || step.kind === 'call');
  return first && idOf(first.id || String(first.at));
}

/** The start of an answer, without its code and markup. */
export function gistOf(answer: string, length: number): string {
  return scrub(answer.replace(/```[^]*?(?:```|$)/g, ' ').replace(/\*\*|^#+ |^[|: -]{4,}$/gm, ''), length);
}

export function lastAnswer(steps: readonly Step[]): string {
  const step = steps.findLast(({ kind, agent }) => kind === 'answer' && agent === MAIN_AGENT);
  return step?.kind === 'answer' ? step.text : '';
}

/** Shell calls that do more than look at files. */
export function commandsIn(exchanges: readonly Exchange[]): Exchange[] {
  return exchanges.filter(
    ({ call }) => call.tool === 'Bash' && !/^(?:read|search)$/.test(activityOf(call).action),
  );
}

/** `finalAnswer` is the last turn's, which reaches the transcript only after the Stop hook has started. */
export function turnsOf(
  steps: readonly Step[],
  session: string,
  nameOf: FileNamer,
  finalAnswer?: string | null,
): Turn[] {
  return splitTurns(steps).flatMap((own, place, all) => {
    const id = turnId(own);
    if (!id) return [];
    const first = own[0]!;
    const exchanges = exchangesOf(own);
    const { read, changed } = touchedIn(exchanges, nameOf);
    const commands = commandsIn(exchanges)
      .slice(-MAX_COMMANDS)
      .map(({ call, result }) => ({
        command: scrub(stringOf(call.input.command), MAX_COMMAND_CHARS),
        failed: result.failed,
      }));
    return {
      v: MEMORY_VERSION,
      kind: 'turn',
      id,
      at: first.at,
      session,
      asked: first.kind === 'prompt' && first.agent === MAIN_AGENT ? scrub(first.text, MAX_GIST_CHARS) : '',
      answer: gistOf((place === all.length - 1 && finalAnswer) || lastAnswer(own), MAX_GIST_CHARS),
      read: read.slice(0, MAX_FILES),
      changed: changed.slice(0, MAX_FILES),
      commands,
    };
  });
}
