/** Runs inside Pi, whose handlers return what is to change. */
import { askerOf } from './ask.ts';
import type { Draft } from './request.ts';

interface Context {
  cwd: string;
  sessionManager: { getSessionId(): string };
}

interface Call {
  toolName: string;
  toolCallId: string;
  input: { path?: string; offset?: number; limit?: number; command?: string };
}

interface Result extends Call {
  content: { type: string; text?: string }[];
  isError: boolean;
  details?: { fullOutputPath?: string; truncation?: { content: string; totalLines: number } };
}

interface Pi {
  on<Event>(name: string, handler: (event: Event, context: Context) => unknown): void;
}

const EXIT_LINE = /\n\nCommand exited with code \d+$/;

function finished({ toolName, input, isError, details }: Result, sent: string): Draft | undefined {
  const { truncation, fullOutputPath } = details ?? {};
  if (toolName === 'read' && !isError) {
    return { ...input, kind: 'read', page: truncation?.content ?? sent, totalLines: truncation?.totalLines };
  }
  // A command that was stopped says so in its output, and stays as it is.
  if (toolName !== 'bash' || (isError && !EXIT_LINE.test(sent))) return undefined;
  return { kind: 'output', command: input.command, output: sent.replace(EXIT_LINE, ''), fullOutputPath };
}

export function connect(runtime: string, pi: Pi): void {
  const ask = ({ cwd, sessionManager }: Context, request: Draft) =>
    askerOf(runtime)({ ...request, cwd, session: sessionManager.getSessionId() });
  /** Context from a start or a compaction, which waits for the next prompt. */
  let waiting: Promise<string | undefined> | undefined;

  pi.on<{ reason: string }>('session_start', ({ reason }, context) => {
    const source = { new: 'clear', reload: 'resume' }[reason] ?? reason;
    waiting = ask(context, { kind: 'start', source });
  });
  pi.on('session_compact', (_event, context) => {
    waiting = ask(context, { kind: 'start', source: 'compact' });
  });

  pi.on<{ prompt: string }>('before_agent_start', async ({ prompt }, context) => {
    const earlier = await waiting;
    waiting = undefined;
    const content = [earlier, await ask(context, { kind: 'prompt', prompt })].filter(Boolean).join('\n\n');
    return content ? { message: { customType: 'skimline', content, display: false } } : undefined;
  });

  pi.on<Call>('tool_call', async ({ toolName, input: { path, command } }, context) => {
    if (toolName !== 'write' && toolName !== 'bash') return undefined;
    const reason = await ask(context, { kind: toolName === 'write' ? 'write' : 'command', path, command });
    return reason ? { block: true, reason } : undefined;
  });

  pi.on<Result & { parentToolCallId?: string }>('tool_result', async (result, context) => {
    const sent = result.content.length === 1 ? result.content[0]?.text : undefined;
    // The result of a call that a script made goes to that script, not to the model.
    const request = sent && !result.parentToolCallId && finished(result, sent);
    const text =
      request && (await ask(context, { ...request, id: result.toolCallId, sentChars: sent.length }));
    const exit = result.isError ? (EXIT_LINE.exec(sent ?? '')?.[0] ?? '') : '';
    return text ? { content: [{ type: 'text', text: text + exit }] } : undefined;
  });
}
