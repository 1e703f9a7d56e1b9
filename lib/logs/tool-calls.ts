import * as v from 'valibot';
import type { EventOf } from '../host/events.ts';
import { isLogFile } from './log-commands.ts';

type ToolEvent = EventOf<'PostToolUse' | 'PostToolUseFailure'>;

/** Below this the saving is not worth the risk of a second turn to read the rest. */
export const MIN_CHARS = 8000;

const BashOutput = v.looseObject({
  stdout: v.string(),
  stderr: v.optional(v.string(), ''),
  interrupted: v.optional(v.literal(false)),
  isImage: v.optional(v.literal(false)),
  backgroundTaskId: v.optional(v.undefined()),
  persistedOutputPath: v.optional(v.string()),
  persistedOutputSize: v.optional(v.number()),
});

const ReadOutput = v.object({
  type: v.literal('text'),
  file: v.object({ content: v.string(), numLines: v.number(), totalLines: v.number() }),
});

export function commandOf({ tool_input: { command } }: ToolEvent): string {
  return typeof command === 'string' ? command : '';
}

/** The output of a command that ran to its end and printed much. */
export function longOutputOf({
  tool_response: output,
}: EventOf<'PostToolUse'>): v.InferOutput<typeof BashOutput> | undefined {
  const parsed = v.safeParse(BashOutput, output);
  if (!parsed.success) return undefined;
  return parsed.output.persistedOutputPath || parsed.output.stdout.length > MIN_CHARS
    ? parsed.output
    : undefined;
}

export function pageOf({
  tool_response: output,
}: EventOf<'PostToolUse'>): v.InferOutput<typeof ReadOutput>['file'] | undefined {
  return v.is(ReadOutput, output) ? output.file : undefined;
}

/** The path, when the call asks for all of a log file and does not insist on its size. */
export function wholeLogOf({
  tool_input: { file_path: path, offset, limit, allow_large },
}: ToolEvent): string | undefined {
  const isWhole = offset === undefined && limit === undefined && !allow_large;
  return isWhole && typeof path === 'string' && isLogFile(path) ? path : undefined;
}
