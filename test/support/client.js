/**
 * Drives the real Claude Code client in a `scratch()` repository, against a model that follows a script.
 *
 *   const claude = await startClaude(repo);
 *   const turn = await claude.send('Fix the total', [tool('Read', { file_path: repo.path('cart.py') }), 'Done.']);
 *   expect(turn.sent).toContain('cart.py:3-9');
 *   expect(turn.toolResults[0].text).toContain('def total');
 *
 * A script has one step for each model request: a string, `tool(...)`, `subagent(...)`, `{ text, tools, usage }`,
 * or a function from the request to one of these. When it runs out, the model says "Done."
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { serveMessages, textOf } from './mock-model.js';
import { platformFile } from './tools.js';

const PACKAGES = { newest: '@anthropic-ai/claude-code', old: 'claude-code-old' };
export const CLIENT_VERSIONS = Object.keys(PACKAGES);

export function claudeBinary(version = 'newest') {
  const { platform, arch } = process;
  const name = platform === 'win32' ? 'claude.exe' : 'claude';
  return platformFile(PACKAGES[version], `@anthropic-ai/claude-code-${platform}-${arch}`, name);
}

export const tool = (name, input, more) => ({ tools: [{ name, input }], ...more });

/** A step that starts a subagent, which follows its own script. The prompt tells its requests from the others. */
export function subagent(prompt, script, input) {
  const task = { description: 'A task', subagent_type: 'general-purpose', run_in_background: false };
  return tool('Agent', { ...task, prompt, ...input }, { subagent: { prompt, script: [...script] } });
}

/** The tool results in a request, oldest first, as the model sees them. */
export function toolResultsOf(request) {
  const textIn = (content) =>
    typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('\n');
  return (request?.messages ?? [])
    .flatMap(({ content }) => content)
    .filter((block) => block.type === 'tool_result')
    .map((block) => ({ id: block.tool_use_id, text: textIn(block.content), isError: !!block.is_error }));
}

/**
 * The scripted model alone, for a test that starts the client in its own way with `env`. Each of `requests` has a
 * `thread`: 'main', 'compaction', 'side' (titles and the like), or the prompt of its subagent.
 */
export async function startModel(script = [], { summary = 'The work so far.' } = {}) {
  const model = { script: [...script], requests: [] };
  const subagents = [];

  function route({ messages, tools }) {
    const lastOfUser = messages.findLast(({ role }) => role === 'user');
    if (/create a detailed summary/.test(textOf(lastOfUser))) {
      return { thread: 'compaction', script: [`<summary>${summary}</summary>`] };
    }
    if (!tools?.length) return { thread: 'side', script: [] };
    const own = subagents.findLast(({ prompt }) => textOf(messages[0]).includes(prompt));
    return own ? { thread: own.prompt, script: own.script } : { thread: 'main', script: model.script };
  }

  const url = await serveMessages((request) => {
    const { thread, script } = route(request);
    model.requests.push({ ...request, thread });
    const next = script.shift() ?? 'Done.';
    const step = typeof next === 'function' ? next(request) : next;
    if (step.subagent) subagents.push(step.subagent);
    return typeof step === 'string' ? { text: step } : step;
  });
  model.env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'not-a-key',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
  };
  return model;
}

function turnOf(requests, events, known) {
  const main = requests.filter(({ thread }) => thread === 'main');
  const results = new Map(main.flatMap(toolResultsOf).map((result) => [result.id, result]));
  return {
    /** Every request of this turn, in all threads. Empty when a hook blocked the prompt. */
    requests,
    /** The messages of the main thread's last request, history included, as text. */
    sent: textOf(main.at(-1)?.messages),
    /** The main thread's results that are new in this turn. */
    toolResults: [...results.values()].filter(({ id }) => !known.has(id)),
    /** What the client printed, ending with its `result`; `shown` is the same as text. */
    events,
    shown: textOf(events),
    result: events.at(-1),
  };
}

/**
 * Options: `version` ('newest' or 'old'), `model`, `allowedTools`, `resume` (a session id), `cwd`, `env`, `args`
 * (more arguments for the client) and `summary` (the answer to a compaction).
 */
export async function startClaude(repo, options = {}) {
  const { allowedTools = ['Read', 'Edit', 'Write', 'Bash', 'Agent'], cwd = repo.root } = options;
  const model = await startModel([], options);
  const args = [
    ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
    ...['--permission-mode', 'default'],
    ...(allowedTools.length > 0 ? ['--allowedTools', allowedTools.join(',')] : []),
    ...(options.model ? ['--model', options.model] : []),
    ...(options.resume ? ['--resume', options.resume] : []),
    ...(options.args ?? []),
  ];
  const env = { ...repo.env, ...model.env, ...options.env };
  const child = spawn(claudeBinary(options.version), args, { cwd, env });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();

  const claude = {
    requests: model.requests,
    /** Known after the first turn. /clear changes it. */
    sessionId: options.resume,
    /** Sends a prompt or a slash command such as /compact or /clear, and waits for the turn to end. */
    async send(prompt, script = []) {
      model.script = [...script];
      const from = model.requests.length;
      const known = new Set(model.requests.flatMap(toolResultsOf).map(({ id }) => id));
      child.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content: prompt } })}\n`);
      const events = [];
      while (events.at(-1)?.type !== 'result') {
        const { done, value } = await lines.next();
        if (done) throw new Error(`The client ended early: ${stderr}`);
        events.push(JSON.parse(value));
      }
      claude.sessionId = events.at(-1).session_id;
      return turnOf(model.requests.slice(from), events, known);
    },
    /** Ends the session. Only then is the transcript complete. */
    async close() {
      child.stdin.end();
      await exited;
    },
    transcriptPath() {
      const projects = join(env.CLAUDE_CONFIG_DIR, 'projects');
      const files = readdirSync(projects, { recursive: true });
      const found = files.find((file) => file.endsWith(`${claude.sessionId}.jsonl`));
      if (!found) throw new Error(`Session ${claude.sessionId} has no transcript.`);
      return join(projects, found);
    },
    transcript: () => readFileSync(claude.transcriptPath(), 'utf8').trim().split('\n').map(JSON.parse),
  };
  return claude;
}
