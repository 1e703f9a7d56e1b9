/** Every hook of Codex CLI. Its payloads are close to Claude Code's, but a reply may hold no field that it lacks. */
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { failOpen } from '../../lib/host/runner.ts';
import { fieldsOf, stringOf } from '../../lib/host/transcript.ts';
import { parseJsonLine } from '../../lib/repo/state.ts';
import { exchange } from './exchange.ts';

const TAIL_BYTES = 4 * 1024 * 1024;
/** No shorter output is replaced, which spares it the look at the transcript. */
const MIN_CHARS = 4000;

/** The payload has neither the exit code nor the uncut output. The end of the transcript has both. */
function finishedCommand(transcript: string, id: string): Record<string, unknown> | undefined {
  const file = openSync(transcript, 'r');
  const { size } = fstatSync(file);
  const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
  readSync(file, tail, 0, tail.length, size - tail.length);
  closeSync(file);
  return tail
    .toString()
    .split('\n')
    .filter((line) => line.includes(id))
    .map((line) => fieldsOf(fieldsOf(fieldsOf(parseJsonLine(line)).payload).item))
    .findLast((item) => item.id === id && typeof item.exit_code === 'number');
}

async function replyTo(payload: unknown): Promise<object | undefined> {
  const { hook_event_name: hookEventName, session_id, cwd, ...event } = fieldsOf(payload);
  const id = stringOf(event.tool_use_id ?? event.turn_id ?? event.source);
  const common = { session: event.agent_id ?? session_id, cwd, id };
  const { command } = fieldsOf(event.tool_input);
  const specific = (fields: object): object => ({ hookSpecificOutput: { hookEventName, ...fields } });

  if (hookEventName === 'PreToolUse') {
    const call =
      event.tool_name === 'Bash'
        ? ({ kind: 'command', command } as const)
        : ({ kind: 'patch', patch: command } as const);
    const reason = await exchange({ ...common, ...call });
    return reason ? specific({ permissionDecision: 'deny', permissionDecisionReason: reason }) : undefined;
  }

  if (hookEventName === 'PostToolUse') {
    const [sentChars, transcript] = [stringOf(event.tool_response).length, stringOf(event.transcript_path)];
    // A replacement also takes the place of Codex's line with the exit code, so there is none without that code.
    const finished = sentChars > MIN_CHARS && transcript && finishedCommand(transcript, id);
    if (!finished) return undefined;
    const [output, rangeTool] = [finished.aggregated_output, "sed -n 'START,ENDp' FILE"];
    const text = await exchange({ ...common, kind: 'output', command, output, sentChars, rangeTool });
    return text
      ? { continue: false, stopReason: `Process exited with code ${finished.exit_code}\nOutput:\n${text}` }
      : undefined;
  }

  const kind = hookEventName === 'SessionStart' ? 'start' : 'prompt';
  const additionalContext = await exchange({ ...common, kind, source: event.source, prompt: event.prompt });
  return additionalContext ? specific({ additionalContext }) : undefined;
}

void failOpen('Codex', replyTo);
