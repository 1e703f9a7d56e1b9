import spawn from 'cross-spawn';
import { text } from 'node:stream/consumers';
import * as v from 'valibot';
import { inline } from '../host/block.ts';
import { describeEnding, endOfClient, type Place } from '../host/child.ts';
import { Failure } from '../repo/failure.ts';
import { redact } from '../repo/secrets.ts';
import { parseJsonLine } from '../repo/state.ts';
import { clip } from '../repo/text.ts';

export interface Request {
  task: string;
  /** The block of candidates, when the index has any. */
  hint: string | undefined;
  model?: string | undefined;
  maxTurns: number;
}

interface Answer {
  plan: string;
  costUsd: number | undefined;
}

const Result = v.object({
  type: v.literal('result'),
  subtype: v.string(),
  is_error: v.boolean(),
  result: v.optional(v.string(), ''),
  total_cost_usd: v.optional(v.number()),
});

const BRIEF =
  'Make this change by editing the files in the working directory. No commands can be run. End with the plan that you carried out: a few lines on what changed, where and why.';

/** With no shell, no MCP server and no leave to edit the user's own tree, all that it can change is the copy. */
function argumentsFor({ model, maxTurns }: Request, userRoot: string): string[] {
  const absolute = userRoot
    .replaceAll('\\', '/')
    .replace(/^(\w):/, '/$1')
    .replace(/[[\]*?()]/g, '\\$&');
  return [
    ...['-p', '--output-format', 'json', '--no-session-persistence', '--max-turns', String(maxTurns)],
    ...['--permission-mode', 'acceptEdits', '--tools', 'Read,Edit,Write,Grep,Glob', '--strict-mcp-config'],
    ...['--settings', JSON.stringify({ permissions: { deny: [`Edit(/${absolute}/**)`] } })],
    ...(model ? ['--model', model] : []),
  ];
}

/** Has the user's own client do the task in `place`. */
export async function askModel(request: Request, place: Place, userRoot: string): Promise<Answer> {
  // Our hooks would index the copy, and give the candidates a second time.
  const env = { ...place.env, SKIMLINE: '0', PWD: place.cwd };
  const child = spawn('claude', argumentsFor(request, userRoot), { cwd: place.cwd, env, windowsHide: true });
  // A client that stops at once reports why by its exit code.
  child.stdin!.on('error', () => {}).end([BRIEF, request.task, request.hint].filter(Boolean).join('\n\n'));
  const [ending, output, errors] = await Promise.all([
    endOfClient(child, place),
    text(child.stdout!),
    text(child.stderr!),
  ]);

  // With `verbose` in the user's settings, the result is the last of a list of messages.
  const result = v.safeParse(Result, [parseJsonLine(output.trim())].flat().at(-1));
  if (result.success && ending.code === 0 && !result.output.is_error && result.output.subtype === 'success') {
    return { plan: result.output.result, costUsd: result.output.total_cost_usd };
  }
  if (result.success && result.output.subtype === 'error_max_turns') {
    throw new Failure(`Claude Code was not done after ${request.maxTurns} turns. --max-turns allows more.`);
  }
  const reason = (result.success ? result.output.result || result.output.subtype : errors || output).trim();
  throw new Failure(
    `Claude Code failed (${describeEnding(ending)})${reason && `: ${inline(clip(redact(reason), 500))}`}`,
  );
}
