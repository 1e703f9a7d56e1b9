/**
 * Times the tool hooks against an empty Node script, and a skeleton from a cold start against `repomix --compress`.
 * Usage: tsx evals/views-speed.ts [--rounds 30] [--repomix BIN] FILE...
 * Each FILE, of about 2,000 lines, is outlined in a copy of its repository. The first one's is also the skeleton's.
 */
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { openRepo } from '../lib/repo/root.ts';
import {
  cleanEnvironment,
  cli,
  emptyNode,
  scratchFolder,
  timeInterleaved,
  timeOnce,
  type Run,
} from './speed/timing.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '30' }, repomix: { type: 'string' } },
});
const node = (cwd: string, ...args: string[]): Run => ({
  command: process.execPath,
  args,
  cwd,
  env: { SKIMLINE_INDEX: '0' },
});

function copyOf(source: string, name: string): string {
  const root = join(scratchFolder(), name);
  cpSync(source, root, { recursive: true, filter: (path) => !/[\\/]\.(?:git|skimline)$/.test(path) });
  timeOnce({ command: 'git', args: ['init', '-q'], cwd: root });
  return root;
}

function hook(event: string, root: string, call: object): (round: number) => Run {
  const bundle = join(dirname(cli), `hook${event.replace(/[A-Z]/g, '-$&').toLowerCase()}.cjs`);
  return (round) => ({
    ...node(root, bundle),
    input: JSON.stringify({
      session_id: `s${round}`,
      cwd: root,
      hook_event_name: event,
      tool_use_id: 'call',
      ...call,
    }),
  });
}

/** A whole Read, in a new conversation that has had a prompt. */
function outlineIn(root: string, file: string): (round: number) => Run {
  const prompt = `In ${file}, the handler returns the wrong value when its default argument is empty`;
  return (round) => {
    timeOnce(hook('UserPromptSubmit', root, { prompt })(round));
    return hook('PostToolUse', root, readCall(join(root, file)))(round);
  };
}

function readCall(path: string, range: object = {}): object {
  const content = readFileSync(path, 'utf8');
  const numLines = content.split('\n').length;
  const file = { filePath: path, content, numLines, startLine: 1, totalLines: numLines };
  return {
    tool_name: 'Read',
    tool_input: { file_path: path, ...range },
    tool_response: { type: 'text', file },
  };
}

function timeHooks(source: string, file: string, name: string): void {
  const [indexed, bare] = [copyOf(source, `${name}-indexed`), copyOf(source, `${name}-bare`)];
  timeOnce(node(indexed, cli, 'index'));
  const search = {
    tool_name: 'Grep',
    tool_input: { pattern: 'total' },
    tool_response: { content: `${file}:3:total` },
  };
  const timings = timeInterleaved(
    {
      empty: emptyNode(),
      'outline, indexed': outlineIn(indexed, file),
      'outline, not indexed': outlineIn(bare, file),
      'before Bash': hook('PreToolUse', indexed, { tool_name: 'Bash', tool_input: { command: 'make test' } }),
      'before a whole Read': hook('PreToolUse', indexed, {
        tool_name: 'Read',
        tool_input: { file_path: join(indexed, file) },
      }),
      'after a ranged Read': hook('PostToolUse', indexed, readCall(join(indexed, file), { offset: 1 })),
      'after a search': hook('PostToolUse', indexed, search),
    },
    Number(values.rounds),
  );
  console.log(file);
  for (const [run, { median, stdout }] of Object.entries(timings)) {
    if (run.startsWith('outline') !== stdout.includes('an outline of'))
      throw new Error(`${run} did not do its work`);
    console.log(
      `  ${run.padEnd(22)} ${median.toFixed(1).padStart(6)} ms  ${(median / timings.empty.median).toFixed(2)}x`,
    );
  }
}

/** Both get the same files: those that the skeleton lists. */
function timeSkeleton(source: string, repomix: string): void {
  const root = copyOf(source, 'skeleton');
  const { files } = JSON.parse(timeOnce(node(root, cli, 'skeleton', '--json')).stdout) as {
    files: { path: string }[];
  };
  const timings = timeInterleaved(
    {
      skeleton: () => {
        rmSync(join(root, '.git', 'skimline'), { recursive: true, force: true });
        return node(root, cli, 'skeleton');
      },
      repomix: {
        ...node(
          root,
          resolve(repomix),
          '--compress',
          '--stdin',
          '--stdout',
          '--style',
          'plain',
          '--no-file-summary',
          '--no-directory-structure',
        ),
        input: files.map(({ path }) => path).join('\n'),
      },
    },
    3,
  );
  for (const [run, { median, stdout }] of Object.entries(timings))
    console.log(
      `${run}: ${files.length} files, ${countTokens(stdout, { disallowedSpecial: new Set() })} tokens, ${median.toFixed(0)} ms`,
    );
}

positionals.forEach((given, at) => {
  const { root } = openRepo(dirname(resolve(given)), cleanEnvironment());
  timeHooks(root, relative(root, resolve(given)), `tree-${at}`);
  if (at === 0 && values.repomix) timeSkeleton(root, values.repomix);
});
