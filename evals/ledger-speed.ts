/**
 * The ledger and the memory against their yardsticks: ccusage, an empty Node script, and a hook without memories.
 *
 *   npx tsx evals/ledger-speed.ts TRANSCRIPTS_FOLDER CCUSAGE_PROGRAM [ROUNDS]
 */
import { appendFileSync, cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { transcriptsAt } from '../lib/host/transcript-files.ts';
import { readSteps } from '../lib/host/transcript.ts';
import { IN_BACKGROUND } from '../lib/host/unread.ts';
import type { Report } from '../lib/ledger/report.ts';
import { EXPORT_HEADER } from '../lib/memory/transfer.ts';
import {
  cleanEnvironment,
  cli,
  emptyNode,
  measureOnce,
  scratchFolder,
  timeInterleaved,
  timeOnce,
  type Run,
} from './speed/timing.ts';

const [folder = '.', ccusage = 'ccusage', roundsGiven = '40'] = process.argv.slice(2);
const rounds = Number(roundsGiven);
const files = transcriptsAt([folder], '.').flatMap((transcript) => transcript.files);
const env = cleanEnvironment();
const skimline = (cwd: string, ...args: string[]): Run => ({
  command: process.execPath,
  args: [cli, ...args],
  cwd,
});
const ratio = (one: { median: number }, other: { median: number }): string =>
  `${one.median.toFixed(1)} ms against ${other.median.toFixed(1)} ms: ${(one.median / other.median).toFixed(2)}x`;

function repository(name: string): string {
  const root = join(scratchFolder(), name);
  timeOnce({ command: 'git', args: ['init', '-q', root] });
  writeFileSync(join(root, 'cart.py'), 'def total(items):\n    return sum(items)\n');
  timeOnce(skimline(root, 'index'));
  return root;
}

function hook(bundle: string, payload: object, more?: Run['env']): Run {
  const args = [join(cli, '..', `hook-${bundle}.cjs`)];
  return {
    command: process.execPath,
    args,
    input: JSON.stringify(payload),
    env: { SKIMLINE_INDEX: '0', ...more },
  };
}

function usage(): void {
  cpSync(folder, join(env.CLAUDE_CONFIG_DIR!, 'projects', 'project'), { recursive: true });
  const ours = skimline(scratchFolder(), 'savings', '--all', '--json');
  const first = measureOnce(ours);
  const megabytes = files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6;
  console.log(
    `First savings --all: ${Math.round(megabytes / (first.ms / 1000))} MB/s, ${Math.round(first.peakMb)} MB at peak`,
  );
  const theirs = { command: resolve(ccusage), args: ['claude', 'monthly', '--offline', '--json'] };
  const timed = timeInterleaved({ ours, theirs }, 7);
  console.log(`Repeated, ccusage against ours: ${ratio(timed.theirs, timed.ours)}`);
  const report = JSON.parse(timed.ours.stdout) as Report;
  const { totals } = JSON.parse(timed.theirs.stdout) as { totals: Record<string, number> };
  const names = {
    input: 'inputTokens',
    output: 'outputTokens',
    cacheRead: 'cacheReadTokens',
    cacheWrite: 'cacheCreationTokens',
  };
  console.table(
    (Object.keys(names) as (keyof typeof names)[]).map((kind) => ({
      kind,
      ccusage: totals[names[kind]],
      mainAgents: report.usage[kind] - report.subagentUsage[kind],
      subagents: report.subagentUsage[kind],
    })),
  );
}

/** Each round appends the next real turn to a transcript of 100 MB. */
function stop(): void {
  const cwd = repository('stop');
  const transcript_path = join(cwd, '..', 'long.jsonl');
  const rest = [...files];
  for (let size = 0; size < 100e6 && rest.length > 20; size = statSync(transcript_path).size)
    appendFileSync(transcript_path, `${readFileSync(rest.pop()!, 'utf8')}\n`);
  const payload = {
    hook_event_name: 'Stop',
    session_id: 'long',
    cwd,
    transcript_path,
    last_assistant_message: 'Done.',
  };
  const caughtUp = measureOnce(hook('stop', payload, { [IN_BACKGROUND]: '1' }));
  const turns = rest
    .slice(0, 20)
    .flatMap((file) => readFileSync(file, 'utf8').split(/^.*"stop_hook_summary".*$/m));
  function nextTurn(round: number): Run {
    appendFileSync(transcript_path, `${turns[round % turns.length]}\n`);
    return hook('stop', payload);
  }
  const timed = timeInterleaved({ stop: nextTurn, empty: emptyNode() }, rounds);
  console.log(`Stop at the end of 100 MB: ${ratio(timed.stop, timed.empty)}`);
  console.log(
    `  catching up with all of it, in the background: ${Math.round(caughtUp.ms)} ms, ${Math.round(caughtUp.peakMb)} MB`,
  );
}

/** All are notes, since captured turns never cost the prompt hook anything. */
function prompt(): void {
  const [bare, full] = [repository('bare'), repository('full')];
  const texts = files
    .slice(0, 60)
    .flatMap((file) => [...readSteps(file)].flatMap((step) => (step.kind === 'answer' ? step.text : [])));
  const words = texts.join(' ').split(/\s+/);
  const notes = Array.from({ length: 50_000 }, (_, id) => {
    const start = (id * 7919) % (words.length - 20);
    return { v: 1, kind: 'note', id: `n${id}`, at: id, text: words.slice(start, start + 20).join(' ') };
  });
  writeFileSync(
    join(full, '..', 'notes.jsonl'),
    [EXPORT_HEADER, ...notes].map((each) => JSON.stringify(each)).join('\n'),
  );
  timeOnce(skimline(full, 'memory', 'import', '../notes.jsonl'));
  const prompts = files
    .slice(0, 20)
    .flatMap((file) => [...readSteps(file)].flatMap((step) => (step.kind === 'prompt' ? step.text : [])));
  const ask = (cwd: string) => (round: number) =>
    hook('user-prompt-submit', {
      hook_event_name: 'UserPromptSubmit',
      session_id: `s${round}`,
      cwd,
      prompt: prompts[round % prompts.length],
    });
  const timed = timeInterleaved({ full: ask(full), bare: ask(bare) }, rounds * 2);
  console.log(`Prompt hook with 50,000 notes and with none: ${ratio(timed.full, timed.bare)}`);
  console.log(`  recall: ${Math.round(timeOnce(skimline(full, 'recall', 'shadow branch author')).ms)} ms`);
  console.log(`  remember: ${Math.round(timeOnce(skimline(full, 'remember', 'One more')).ms)} ms`);
}

mkdirSync(env.CLAUDE_CONFIG_DIR!, { recursive: true });
usage();
stop();
prompt();
