import ignore from 'ignore';
import { basename } from 'node:path';
import type { Handler, HookGroups } from '../../installer/hook-entries.ts';
import { parseCommandLine } from '../../lib/host/shell-syntax.ts';
import { readSteps, stringOf, type StepOf } from '../../lib/host/transcript.ts';

/** A rule is taken to match any Bash line whose words are not all known, as it does in the client. */
function matches(rule: string | undefined, { tool, input }: StepOf<'call'>): boolean {
  const pattern = rule && /\((.*)\)/.exec(rule)?.[1];
  if (!pattern) return true;
  if (tool !== 'Bash')
    return ignore()
      .add(pattern)
      .ignores(basename(stringOf(input.file_path)) || 'none');
  const { commands, dynamic } = parseCommandLine(stringOf(input.command));
  const glob = new RegExp(`^${pattern.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replaceAll('*', '.*')}$`, 's');
  return dynamic || commands.some(({ program, args }) => glob.test(`${[program, ...args].join(' ')} `));
}

export interface ToolCall {
  call: StepOf<'call'>;
  result: StepOf<'result'>;
}

/** The entries that the client would start for a tool call, each with its event. */
export function entriesFor(
  groups: HookGroups,
  { call, result }: ToolCall,
): [event: string, handler: Handler][] {
  return ['PreToolUse', result.failed ? 'PostToolUseFailure' : 'PostToolUse'].flatMap((event) => {
    const handlers = groups[event]?.find(({ matcher }) => matcher === call.tool)?.hooks ?? [];
    return handlers
      .filter((handler) => matches(handler.if, call))
      .map((handler): [string, Handler] => [event, handler]);
  });
}

/** The prompts and the finished tool calls of some transcripts, each call once. */
export function* promptsAndCalls(files: readonly string[]): Generator<ToolCall | StepOf<'prompt'>> {
  const calls = new Map<string, StepOf<'call'> | undefined>();
  for (const file of files) {
    for (const step of readSteps(file)) {
      if (step.kind === 'prompt') yield step;
      if (step.kind === 'call' && !calls.has(step.id)) calls.set(step.id, step);
      const call = step.kind === 'result' && calls.get(step.id);
      if (!call) continue;
      calls.set(call.id, undefined);
      yield { call, result: step };
    }
  }
}
