/**
 * Counts the hook processes that the installed entries would start for each tool call of real conversations. An `if`
 * rule is taken to match any Bash line whose words are not all known, as it does in the client.
 * Usage: tsx evals/processes.ts TRANSCRIPTS
 */
import ignore from 'ignore';
import { basename } from 'node:path';
import { hookGroups } from '../installer/hook-entries.ts';
import { parseCommandLine } from '../lib/host/shell-syntax.ts';
import { transcriptsAt } from '../lib/host/transcript-files.ts';
import { readSteps, stringOf, type StepOf } from '../lib/host/transcript.ts';

function matches(rule: string | undefined, { tool, input }: StepOf<'call'>): boolean {
  const pattern = rule && /\((.*)\)/.exec(rule)?.[1];
  if (!pattern) return true;
  if (tool !== 'Bash')
    return ignore()
      .add(pattern)
      .ignores(basename(stringOf(input.file_path)) || 'none');
  const { commands, dynamic } = parseCommandLine(stringOf(input.command));
  const glob = new RegExp(`^${pattern.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replaceAll('*', '.*')}$`, 's');
  return dynamic || commands.some(({ program, args }) => glob.test(`${[program, ...args].join(' ')} `));
}

const groups = hookGroups(() => ({ command: '' }));
const processes: Record<string, number> = {};
const calls = new Map<string, StepOf<'call'>>();
const done = new Set<string>();
for (const file of transcriptsAt(process.argv.slice(2), process.cwd()).flatMap(({ files }) => files)) {
  for (const step of readSteps(file)) {
    if (step.kind === 'call') calls.set(step.id, step);
    const call = step.kind === 'result' && !done.has(step.id) && calls.get(step.id);
    if (!call) continue;
    done.add(call.id);
    for (const event of ['PreToolUse', step.failed ? 'PostToolUseFailure' : 'PostToolUse']) {
      const entries = groups[event]?.find(({ matcher }) => matcher === call.tool)?.hooks ?? [];
      const key = `${event} ${call.tool}`;
      if (entries.length > 0)
        processes[key] = (processes[key] ?? 0) + entries.filter((entry) => matches(entry.if, call)).length;
    }
  }
}

processes.all = Object.values(processes).reduce((sum, count) => sum + count, 0);
console.log(`Processes for each of ${done.size} tool calls:`);
for (const [key, count] of Object.entries(processes))
  console.log(`${(count / done.size).toFixed(3)}  ${key}`);
