/** Every hook of Gemini CLI. */
import { resolve } from 'node:path';
import { failOpen } from '../../lib/host/runner.ts';
import { fieldsOf, stringOf } from '../../lib/host/transcript.ts';
import { exchange } from './exchange.ts';
import type { Draft } from './request.ts';

type Fields = Record<string, unknown>;

/** Gemini cuts a command's output to this after the hook has seen it. */
const MAX_SENT_CHARS = 40_000;
const PAGE =
  /^\nIMPORTANT: The file content has been truncated\.\nStatus: .* of (\d+) total lines\.[^]*?\n--- FILE CONTENT.*\n/;
const OUTPUT =
  /^(<untrusted_context>\n)?Output: ([^]*?)((?:\n(?:Exit Code|Signal|Background PIDs|Process Group PGID): .*)*(?:\n<\/untrusted_context>)?)$/;
const NOT_AN_ERROR =
  '[The tool itself ran. Gemini CLI files any output that a hook shortens under "error".]\n';
const rangeTool = 'read_file with start_line and end_line';

function afterRead(common: Fields, input: Fields, sent: string): Promise<string | undefined> {
  const [heading = '', total] = PAGE.exec(sent) ?? [];
  return exchange({
    ...common,
    kind: 'read',
    path: input.file_path,
    offset: input.start_line ?? (input.end_line === undefined ? undefined : 1),
    page: sent.slice(heading.length),
    totalLines: total ? Number(total) : undefined,
    sentChars: sent.length,
    rangeTool,
  });
}

/** Gemini's own lines around the output, with the exit code, stay as they are. */
async function afterCommand(common: Fields, { command }: Fields, sent: string): Promise<string | undefined> {
  const [, opening = '', output, closing] = OUTPUT.exec(sent) ?? [];
  const sentChars = Math.min(sent.length, MAX_SENT_CHARS);
  const text =
    output && (await exchange({ ...common, kind: 'output', command, output, sentChars, rangeTool }));
  return text && `${opening}Output: ${text}${closing}`;
}

async function replyTo(payload: unknown): Promise<object | undefined> {
  const { hook_event_name: hookEventName, session_id: session, ...event } = fieldsOf(payload);
  const input = fieldsOf(event.tool_input);
  const common = { session, cwd: resolve(stringOf(event.cwd), stringOf(input.dir_path)) };

  if (hookEventName === 'BeforeTool') {
    const call: Draft =
      event.tool_name === 'write_file'
        ? { kind: 'write', path: input.file_path }
        : { kind: 'command', command: input.command };
    const reason = await exchange({ ...common, ...call });
    return reason ? { decision: 'deny', reason } : undefined;
  }

  if (hookEventName === 'AfterTool') {
    const { llmContent, error } = fieldsOf(event.tool_response);
    if (typeof llmContent !== 'string' || (error && event.tool_name === 'read_file')) return undefined;
    const text = await (event.tool_name === 'read_file' ? afterRead : afterCommand)(
      common,
      input,
      llmContent,
    );
    return text ? { decision: 'deny', reason: NOT_AN_ERROR + text } : undefined;
  }

  const kind = hookEventName === 'SessionStart' ? 'start' : 'prompt';
  const additionalContext = await exchange({ ...common, kind, source: event.source, prompt: event.prompt });
  return additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : undefined;
}

void failOpen('Gemini', replyTo);
