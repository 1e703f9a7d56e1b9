/** Runs inside OpenCode, which hands each hook an object to change. */
import { resolve } from 'node:path';
import { askerOf } from './ask.ts';
import type { Draft } from './request.ts';

type Args = Partial<
  Record<'filePath' | 'command' | 'workdir' | 'patchText', string> & Record<'offset' | 'limit', number>
>;
type Part = { id: string; type: string; text?: string; synthetic?: boolean };
type Call = { tool: string; sessionID: string; callID: string };
interface Result {
  output: string;
  metadata?: {
    exit?: number | null;
    outputPath?: string;
    loaded?: string[];
    display?: { text?: string; totalLines?: number };
  };
}

function guarded(tool: string, { filePath, patchText, command }: Args): Draft | undefined {
  if (tool === 'write') return { kind: 'write', path: filePath };
  if (tool === 'apply_patch') return { kind: 'patch', patch: patchText };
  return tool === 'bash' ? { kind: 'command', command } : undefined;
}

function finished(
  tool: string,
  { filePath, offset, limit, command }: Args,
  { output, metadata }: Result,
): Draft | undefined {
  const { display, loaded = [], exit, outputPath } = metadata ?? {};
  // A read can bring the instructions of its folder with it, and a command that was stopped says so in its output.
  if (tool === 'read' && display?.text && loaded.length === 0) {
    return {
      kind: 'read',
      path: filePath,
      offset,
      limit,
      page: display.text,
      totalLines: display.totalLines,
    };
  }
  return tool === 'bash' && typeof exit === 'number'
    ? { kind: 'output', command, output, fullOutputPath: outputPath }
    : undefined;
}

export function connect(runtime: string, { directory }: { directory: string }): object {
  const ask = askerOf(runtime);
  const about = ({ sessionID, callID }: Call, args: Args) => ({
    session: sessionID,
    id: callID,
    cwd: resolve(directory, args.workdir ?? ''),
  });
  /** Context from a compaction, which waits for the session's next prompt. */
  const waiting = new Map<string, Promise<string | undefined>>();

  return {
    async 'chat.message'({ sessionID: session }: Call, { parts }: { parts: Part[] }) {
      const typed = parts.filter(({ type, synthetic }) => type === 'text' && !synthetic);
      const last = typed.at(-1);
      if (!last) return;
      const earlier = await waiting.get(session);
      waiting.delete(session);
      const prompt = typed.map(({ text }) => text).join('\n');
      const text = [earlier, await ask({ kind: 'prompt', session, cwd: directory, prompt })]
        .filter(Boolean)
        .join('\n\n');
      // Parts are kept in the order of their ids.
      if (text) parts.push({ ...last, id: `${last.id}s`, text, synthetic: true });
    },

    async 'tool.execute.before'(call: Call, { args }: { args: Args }) {
      const request = guarded(call.tool, args);
      const reason = request && (await ask({ ...about(call, args), ...request }));
      if (reason) throw new Error(reason);
    },

    async 'tool.execute.after'(call: Call & { args?: Args }, result: Result) {
      const request = call.args && finished(call.tool, call.args, result);
      const text =
        request && (await ask({ ...about(call, call.args!), ...request, sentChars: result.output.length }));
      if (text) result.output = text;
    },

    async event({ event }: { event: { type: string; properties: { sessionID: string } } }) {
      if (event.type !== 'session.compacted') return;
      const session = event.properties.sessionID;
      waiting.set(session, ask({ kind: 'start', source: 'compact', session, cwd: directory }));
    },
  };
}
