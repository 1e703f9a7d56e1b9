/** Times every hook, command and slash command as a whole process, as a multiple of an empty Node script. */
import { Command } from '@commander-js/extra-typings';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { readResponse } from '../lib/ledger/replay/response.ts';
import { cliRun, install, type Installed } from './speed/installed.ts';
import { promptsFor, sourceFilesOf } from './speed/prompts.ts';
import { emptyNode, scratchFolder, timeInterleaved, timeOnce, type Run } from './speed/timing.ts';
import { addConversations } from './speed/conversations.ts';

const command = new Command()
  .argument('<trees...>', 'scratch git repositories that hold some Python; their Skimline state is deleted')
  .requiredOption('--transcripts <folder>', "real transcripts, to make a year's ledger and memory from")
  .option('--rounds <n>', 'runs of each', Number, 9)
  .parse();
const { transcripts, rounds } = command.opts();

/** Two conversations on each working day. */
const A_YEAR = 500;

type Runs = Record<string, Run | ((round: number) => Run)>;

/** The Python file nearest to 80 KB, which is about 2,000 lines, and a class in it. */
function subjectOf(tree: string): { file: string; text: string; symbol: string } {
  const distance = (path: string): number => Math.abs(statSync(join(tree, path)).size - 80_000);
  const files = sourceFilesOf(tree).filter((path) => path.endsWith('.py') && !/test/.test(path));
  const file = files.reduce((best, path) => (distance(path) < distance(best) ? path : best));
  const text = readFileSync(join(tree, file), 'utf8');
  return { file, text, symbol: /^(?:class|def) (\w{6,})/m.exec(text)![1]! };
}

function runsIn(tree: string, installed: Installed, transcript_path: string): Runs {
  const { file, text, symbol } = subjectOf(tree);
  const [prompt] = promptsFor(tree, 1).short as [string];
  const log = join(scratchFolder(), 'build.log');
  const output = Array.from({ length: 900 }, (_, at) => `ok ${at} - case number ${at}`).join('\n');
  writeFileSync(log, `${output}\n`.repeat(40) + 'Error: the last case failed\n');

  const hook = (event: string, fields: object) => (): Run =>
    installed.hook(event, { session_id: crypto.randomUUID(), ...fields });
  const resumed = { session_id: basename(transcript_path, '.jsonl'), transcript_path };
  const bash = (line: string): object => ({ tool_name: 'Bash', tool_input: { command: line } });
  const read = { tool_name: 'Read', tool_input: { file_path: join(tree, file) } };
  const lines = text.split('\n');
  const slashes = [
    'savings',
    `find ${symbol}`,
    `deps ${file}`,
    'hot',
    `relevant ${prompt}`,
    'remember a note',
    'recall shadow branch',
    'handoff',
  ];
  const commands = [
    ['query', prompt],
    ...['find', 'show', 'related'].map((name) => [name, symbol]),
    ...['deps', 'outline'].map((name) => [name, file]),
    ['squeeze', file, '--budget', '4000'],
    ['skeleton', '--budget', '2000'],
    ...['hot', 'status', 'savings', 'timeline', 'handoff'].map((name) => [name]),
    ['remember', 'a note'],
    ['recall', 'shadow branch'],
    ['logs', log],
    ['run', '--', 'cat', log],
    ['--help'],
  ];
  return {
    SessionStart: hook('SessionStart', { source: 'startup', transcript_path }),
    UserPromptSubmit: hook('UserPromptSubmit', { prompt }),
    'PreToolUse, left alone': hook('PreToolUse', bash('make')),
    'PreToolUse, a subagent': hook('PreToolUse', { tool_name: 'Agent', tool_input: { prompt } }),
    'PostToolUse, left alone': hook('PostToolUse', {
      ...bash('ls'),
      tool_response: { stdout: 'a', stderr: '' },
    }),
    'PostToolUse, an outline': hook('PostToolUse', {
      ...read,
      tool_response: readResponse(join(tree, file), lines, 1, lines.length),
    }),
    'PostToolUse, a log': hook('PostToolUse', {
      ...bash('npm test'),
      tool_response: { stdout: output, stderr: '' },
    }),
    PostToolUseFailure: hook('PostToolUseFailure', { ...bash('make'), error: 'Exit code 1\nno rule' }),
    PostCompact: hook('PostCompact', { ...resumed, compact_summary: 'The work so far.' }),
    Stop: hook('Stop', resumed),
    ...Object.fromEntries(
      slashes.map((line) => [
        `/${line.split(' ')[0]}`,
        hook('UserPromptSubmit', { ...resumed, prompt: `/${line}` }),
      ]),
    ),
    ...Object.fromEntries(commands.map((args) => [args[0], cliRun(tree, ...args)])),
    statusline: {
      ...cliRun(tree, 'statusline'),
      input: JSON.stringify({ ...resumed, cwd: tree, model: { id: 'claude-opus-4-6' } }),
    },
  };
}

/** Commands that do a job and are not look-ups. Each is run once. */
const JOBS = [['index'], ['install'], ['doctor'], ['audit'], ['dashboard', '--no-open'], ['demo']];

const table: Record<string, Record<string, string>> = {};
function timeAll(column: string, tree: string, runs: Runs): void {
  const { empty, ...timings } = timeInterleaved<string>({ empty: emptyNode(), ...runs }, rounds);
  const note = (name: string, value: string): void => void ((table[name] ??= {})[column] = value);
  note('an empty script', `${empty!.median.toFixed(1)} ms`);
  for (const [name, { median }] of Object.entries(timings))
    note(name, `${(median / empty!.median).toFixed(1)}x`);
  for (const args of JOBS)
    note(args[0]!, `${(timeOnce({ ...cliRun(tree, ...args), mayFail: true }).ms / 1000).toFixed(1)} s`);
}

for (const tree of command.processedArgs[0].map((given) => resolve(given))) {
  const installed = install(tree);
  timeAll(
    `${basename(tree)}, new`,
    tree,
    runsIn(tree, installed, addConversations(tree, installed, transcripts, 1)),
  );
  timeAll(
    `${basename(tree)}, a year`,
    tree,
    runsIn(tree, installed, addConversations(tree, installed, transcripts, A_YEAR)),
  );
  installed.remove();
}
console.table(table);
