import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { refreshIndex } from '../../lib/index/refresh.ts';
import type { Environment } from '../../lib/repo/home.ts';
import { openRepo, PLAIN_STATE_FOLDER, type Repo } from '../../lib/repo/root.ts';

const FILE = 'invoice.py';
export const SAMPLE_PROMPT = `Fix the rounding in total_of_order_7 in ${FILE}`;

/** Long enough to be worth an outline. */
const SOURCE = Array.from({ length: 40 }, (_, order) => {
  const body = Array.from({ length: 40 }, (_, line) => `    total += lines[${line}].price * rate\n`);
  return `def total_of_order_${order}(lines, rate, total=0):\n${body.join('')}    return total\n`;
}).join('\n\n');

/** Lends a small indexed project of its own, so that firing hooks leaves nothing in the user's ledger or memory. */
export async function withSample<T>(env: Environment, use: (repo: Repo) => T): Promise<T> {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'skimline-doctor-')));
  try {
    mkdirSync(join(root, PLAIN_STATE_FOLDER));
    writeFileSync(join(root, FILE), SOURCE);
    writeFileSync(join(root, 'cart.py'), 'def add_to_cart(cart, item):\n    cart.append(item)\n');
    const repo = openRepo(root, env);
    await refreshIndex(repo, env);
    return use(repo);
  } finally {
    rmSync(root, { recursive: true, force: true, maxRetries: 20 });
  }
}

/** What the client would send for an event, and for a call of `tool`. */
export function samplePayload({ root }: Repo, event: string, tool = ''): object {
  const file_path = join(root, FILE);
  const lines = SOURCE.split('\n').length;
  const file = { filePath: file_path, content: SOURCE, numLines: lines, startLine: 1, totalLines: lines };
  const calls: Record<string, [input: object, response: object]> = {
    Read: [{ file_path }, { type: 'text', file }],
    Bash: [{ command: 'echo ready' }, { stdout: 'ready', stderr: '', interrupted: false }],
    Write: [{ file_path: join(root, 'new.py'), content: '' }, {}],
  };
  const [tool_input, tool_response] = calls[tool] ?? [{}, {}];
  return {
    session_id: `doctor-${event}-${tool.replace(/\W/g, '')}`,
    cwd: root,
    hook_event_name: event,
    prompt: SAMPLE_PROMPT,
    ...(tool && {
      tool_name: tool,
      tool_use_id: 'toolu_doctor',
      tool_input,
      tool_response,
      error: 'Exit code 1',
    }),
  };
}
