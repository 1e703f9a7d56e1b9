/** Runs the real Codex, Gemini, OpenCode and Pi clients for one turn, each against a scripted model on loopback. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { sendEvents, serve, serveMessages, textOf } from './mock-model.js';
import { findNode } from './programs.js';
import { platformFile, toolPath } from './tools.js';

export const NODE_FOR_PI = findNode('22.19');

function serveResponses(answer) {
  return serve((path, body, response) => {
    if (!path.endsWith('/responses')) return;
    const [id, [call] = []] = [crypto.randomUUID(), answer(body).tools];
    const item = call
      ? { type: 'function_call', call_id: id, name: call.name, arguments: JSON.stringify(call.input) }
      : { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: 'Done.' }] };
    sendEvents(response, [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id } },
    ]);
  });
}

function serveGemini(answer) {
  return serve((path, body, response) => {
    if (!path.endsWith(':streamGenerateContent')) return;
    const [call] = answer(body).tools ?? [];
    const parts = [call ? { functionCall: { name: call.name, args: call.input } } : { text: 'Done.' }];
    sendEvents(response, [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }]);
  });
}

const AGENTS = {
  codex: {
    serve: serveResponses,
    results: ({ input }) =>
      input.filter(({ type }) => type === 'function_call_output').map(({ output }) => output),
    launch(repo, url, prompt) {
      const config = `
        model = "scripted"
        model_provider = "mock"
        check_for_update_on_startup = false
        analytics.enabled = false
        features = { plugins = false, apps = false }
        model_providers.mock = { name = "mock", base_url = "${url}/v1", wire_api = "responses" }
        projects.${JSON.stringify(repo.root)}.trust_level = "trusted"`;
      repo.write({ [join(repo.home, '.codex/config.toml')]: config });
      // These flags stand for the user's review in /hooks, and for a sandbox that containers cannot offer.
      const flags = ['--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access'];
      return {
        command: [process.execPath, toolPath('@openai/codex/bin/codex.js'), 'exec', ...flags, prompt],
      };
    },
  },
  gemini: {
    serve: serveGemini,
    results: ({ contents }) =>
      contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse?.response ?? []),
    launch(repo, url, prompt) {
      const settings = {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        telemetry: { enabled: false },
      };
      const path = join(repo.home, '.gemini/settings.json');
      const installed = existsSync(path) ? JSON.parse(repo.read(path)) : {};
      repo.write({ [path]: JSON.stringify({ ...installed, ...settings }) });
      const cli = toolPath('@google/gemini-cli/bundle/gemini.js');
      return {
        command: [process.execPath, cli, '--yolo', '--model', 'gemini-2.5-flash', '--prompt', prompt],
        env: {
          GEMINI_API_KEY: 'not-a-key',
          GOOGLE_GEMINI_BASE_URL: url,
          GEMINI_CLI_TRUST_WORKSPACE: 'true',
          GEMINI_CLI_NO_RELAUNCH: 'true',
        },
      };
    },
  },
  opencode: {
    serve: serveMessages,
    results: messageResults,
    launch(repo, url, prompt) {
      const config = {
        model: 'anthropic/claude-sonnet-4-5',
        provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: 'not-a-key' } } },
        share: 'disabled',
      };
      const off = ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD'];
      const binary = platformFile(
        'opencode-ai',
        `opencode-${process.platform}-${process.arch}`,
        'bin/opencode',
      );
      return {
        command: [binary, 'run', ...prompt.split(' ')],
        env: {
          OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
          npm_config_offline: 'true',
          ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
        },
      };
    },
  },
  pi: {
    serve: serveMessages,
    results: messageResults,
    launch(repo, url, prompt) {
      const mock = {
        baseUrl: url,
        api: 'anthropic-messages',
        apiKey: 'not-a-key',
        models: [{ id: 'scripted' }],
      };
      repo.write({ [join(repo.home, '.pi/agent/models.json')]: JSON.stringify({ providers: { mock } }) });
      const cli = toolPath('@earendil-works/pi-coding-agent/dist/bundle/cli.js');
      return {
        command: [NODE_FOR_PI, cli, '--approve', '--model', 'mock/scripted', '--print', prompt],
        env: { PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1', PI_TELEMETRY: '0' },
      };
    },
  },
};

function messageResults({ messages }) {
  const blocks = messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result');
  return blocks.map(({ content }) =>
    typeof content === 'string' ? content : content.map(({ text }) => text),
  );
}

/** `calls` are the model's tool calls, as `[name, input]`. Returns the last request as text, and the tools' results. */
export async function runAgent(name, repo, prompt, calls = [], { cwd = repo.root } = {}) {
  const [agent, script, requests] = [AGENTS[name], [...calls], []];
  const url = await agent.serve((request) => {
    if (!request.tools?.length) return { text: 'A title' };
    requests.push(request);
    const [tool, input] = script.shift() ?? [];
    return tool ? { tools: [{ name: tool, input }] } : { text: 'Done.' };
  });
  const { command, env } = agent.launch(repo, url, prompt);
  const child = spawn(command[0], command.slice(1), {
    cwd,
    env: { ...repo.env, PWD: cwd, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  onTestFinished(() => child.kill());
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  if (status !== 0 || requests.length === 0)
    throw new Error(`${name} exited with ${status}: ${stderr}${stdout}`);
  const last = requests.at(-1);
  return {
    sent: textOf(last),
    results: agent.results(last).map(textOf),
    shown: stdout + stderr,
    request: last,
  };
}
