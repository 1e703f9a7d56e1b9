import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/** Serves on the loopback interface until the test ends. `handle` gets the path, the parsed body and the response. */
export async function serve(handle) {
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (body) await handle(request.url.split('?')[0], body, response);
    if (!response.writableEnded) response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

export function sendEvents(response, events) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const frame = (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  response.end(events.map(frame).join(''));
}

/** Every string in a request, or in a part of one, each on its own line: the text that the model would read. */
export function textOf(value) {
  if (typeof value === 'string') return value;
  return value && typeof value === 'object'
    ? Object.values(value).map(textOf).filter(Boolean).join('\n')
    : '';
}

function blockEvents(block, index) {
  const [start, delta] =
    block.type === 'text'
      ? [{ text: '' }, { type: 'text_delta', text: block.text }]
      : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
  return [
    { type: 'content_block_start', index, content_block: { ...block, ...start } },
    { type: 'content_block_delta', index, delta },
    { type: 'content_block_stop', index },
  ];
}

function messageEvents(model, { text, tools = [], usage: reported }) {
  const unique = () => crypto.randomUUID().replaceAll('-', '');
  const usage = { input_tokens: 100, output_tokens: 10, ...reported };
  const blocks = [
    ...(text ? [{ type: 'text', text }] : []),
    ...tools.map(({ name, input }) => ({ type: 'tool_use', id: `toolu_${unique()}`, name, input })),
  ];
  const message = { id: `msg_${unique()}`, type: 'message', role: 'assistant', model, content: [], usage };
  return [
    { type: 'message_start', message },
    ...blocks.flatMap(blockEvents),
    { type: 'message_delta', delta: { stop_reason: tools.length > 0 ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

/** The client writes its transcript up to 100 ms late. No model ends a turn that soon after a tool's result. */
const LAST_ANSWER_MS = 250;

/** Anthropic's Messages API. `answer` turns a request into `{ text?, tools?: [{ name, input }], usage? }`. */
export function serveMessages(answer) {
  return serve(async (path, body, response) => {
    if (path.endsWith('/messages')) {
      const reply = answer(body);
      if (!reply.tools?.length) await sleep(LAST_ANSWER_MS);
      sendEvents(response, messageEvents(body.model, reply));
    }
    if (path.endsWith('/count_tokens')) {
      response.writeHead(200, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ input_tokens: Math.ceil(textOf(body.messages).length / 3) }));
    }
  });
}
