/** Puts another agent's events to the interventions in Claude Code's shape, and gives their answers as plain text. */
import { statSync } from 'node:fs';
import * as v from 'valibot';
import { parseEvent, type EventName } from '../../lib/host/events.ts';
import type { Intervention, Outcome } from '../../lib/host/intervention.ts';
import { respond, type Bookkeeper } from '../../lib/host/runner.ts';
import { classifyShell } from '../../lib/host/shell.ts';
import { fieldsOf, stringOf } from '../../lib/host/transcript.ts';
import { afterTool, beforeTool, onPrompt, onSessionStart } from '../../lib/interventions.ts';
import { readText } from '../../lib/repo/text.ts';
import { isCode } from '../../lib/syntax/language.ts';
import { Request, type Draft } from './request.ts';

type Request = v.InferOutput<typeof Request>;
type Result = Extract<Request, { sentChars: number }>;

/** The ledger books only what a transcript of Claude Code confirms. */
const NO_BOOKS: Bookkeeper = { admits: () => true, record: () => {} };
const CUT_CHARS = 30_000;
const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

async function put<Name extends EventName>(
  { session, cwd, id }: Request,
  name: Name,
  fields: object,
  interventions: Intervention<Name>[],
): Promise<Outcome[]> {
  const event = parseEvent({ session_id: session, cwd, hook_event_name: name, tool_use_id: id, ...fields });
  if (!event) throw new Error('an unknown payload');
  return (await respond(event, interventions, NO_BOOKS, id)).outcomes;
}

function joined(outcomes: Outcome[], field: 'context' | 'deny'): string | undefined {
  return outcomes.flatMap((outcome) => outcome[field] || []).join('\n\n') || undefined;
}

/** A Read's replacement says that its rows are numbered, as Claude Code numbers them. */
function textOf(output: object, { rangeTool }: Result): string {
  const { file, stdout } = fieldsOf(output);
  const rows = stringOf(fieldsOf(file).content).split('\n');
  const text = file ? rows.map((row, at) => `${at + 1}\t${row}`).join('\n') : stringOf(stdout);
  return rangeTool ? text.replace(/(?:A )?Read with offset and limit/, rangeTool) : text;
}

async function replacementOf(request: Result, call: object): Promise<string | undefined> {
  const ifShorter = (intervention: Intervention<'PostToolUse'>): Intervention<'PostToolUse'> => ({
    ...intervention,
    async run(event, situation) {
      const outcome = await intervention.run(event, situation);
      const output = outcome?.replacement?.output;
      // A note beside the result has no way to the model here, so it must not count as given.
      if (!output) return outcome?.context ? undefined : outcome;
      return textOf(output, request).length < request.sentChars ? outcome : undefined;
    },
  });
  const outcomes = await put(request, 'PostToolUse', call, afterTool.flat().map(ifShorter));
  const output = outcomes.find(({ replacement }) => replacement)?.replacement?.output;
  return output && textOf(output, request);
}

function readCall({ path, offset, limit, page, totalLines }: Extract<Request, { kind: 'read' }>): object {
  const numLines = page.split('\n').length;
  const file = {
    filePath: path,
    content: page,
    numLines,
    startLine: offset ?? 1,
    totalLines: totalLines ?? numLines,
  };
  return {
    tool_name: 'Read',
    tool_input: { file_path: path, offset: offset ?? undefined, limit: limit ?? undefined },
    tool_response: { type: 'text', file },
  };
}

function bashCall(request: Extract<Request, { kind: 'output' }>): object | undefined {
  const { command, output, fullOutputPath: path, sentChars } = request;
  if (path && statSync(path).size > MAX_OUTPUT_BYTES) return undefined;
  const stdout = (path && readText(path)) || output;
  // A source file that the client cuts is put as one that Claude Code cuts: by its start and its size.
  const isCutSource = stdout.length > sentChars && isCode(classifyShell(command).wholeFile ?? '');
  const given = isCutSource
    ? { stdout: stdout.slice(0, CUT_CHARS), persistedOutputSize: stdout.length }
    : { stdout };
  return {
    tool_name: 'Bash',
    tool_input: { command },
    tool_response: { ...given, stderr: '', interrupted: false },
  };
}

async function denialOf(request: Request, tool_name: string, inputs: object[]): Promise<string | undefined> {
  const outcomes: Outcome[] = [];
  for (const tool_input of inputs) {
    outcomes.push(...(await put(request, 'PreToolUse', { tool_name, tool_input }, beforeTool.flat())));
  }
  return joined(outcomes, 'deny');
}

/** Context for a start or a prompt, the reason to stop a call, or the text to send in place of a result. */
export async function exchange(draft: Draft): Promise<string | undefined> {
  const parsed = v.safeParse(Request, draft);
  // The schema's own message quotes the payload, which must not reach the log.
  if (!parsed.success) throw new Error(`an unknown payload: ${v.getDotPath(parsed.issues[0])}`);
  const request = parsed.output;
  switch (request.kind) {
    case 'start':
      return joined(
        await put(request, 'SessionStart', { source: request.source }, onSessionStart.flat()),
        'context',
      );
    case 'prompt':
      return joined(
        await put(request, 'UserPromptSubmit', { prompt: request.prompt }, onPrompt.flat()),
        'context',
      );
    case 'write':
      return denialOf(request, 'Write', [{ file_path: request.path }]);
    case 'patch': {
      // Adding a file that exists replaces it.
      const added = [...request.patch.matchAll(/^\*\*\* Add File: (.+)$/gm)];
      return denialOf(
        request,
        'Write',
        added.map(([, file_path]) => ({ file_path })),
      );
    }
    case 'command':
      return denialOf(request, 'Bash', [{ command: request.command }]);
    case 'read':
      return replacementOf(request, readCall(request));
    case 'output': {
      const call = bashCall(request);
      return call && replacementOf(request, call);
    }
  }
}
