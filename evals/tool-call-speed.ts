/**
 * What the hooks add to a tool call. It counts their processes over all the given conversations, and runs ten of them,
 * drawn at random, through the installed commands in a scratch clone of their repository.
 */
import { Command } from '@commander-js/extra-typings';
import { resolve } from 'node:path';
import { transcriptsAt } from '../lib/host/transcript-files.ts';
import { responseOf } from '../lib/ledger/replay/response.ts';
import { mean } from '../lib/rank/backtest/score.ts';
import { seededRandom, shuffled } from './ranking/train.ts';
import { entriesFor, promptsAndCalls, type ToolCall } from './speed/entries.ts';
import { install } from './speed/installed.ts';
import { emptyNode, timeOnce } from './speed/timing.ts';

const CONVERSATIONS = 10;

const [given, folder] = new Command().argument('<clone>').argument('<transcripts>').parse().processedArgs;
const tree = resolve(given);
const transcripts = transcriptsAt([folder], process.cwd());
const installed = install(tree);

const counts: Record<string, number> = { calls: 0, all: 0 };
for (const step of promptsAndCalls(transcripts.flatMap(({ files }) => files))) {
  if ('kind' in step) continue;
  counts.calls!++;
  for (const [event] of entriesFor(installed.groups, step)) {
    for (const key of [`${event} ${step.call.tool}`, 'all']) counts[key] = (counts[key] ?? 0) + 1;
  }
}
const { calls, ...processes } = counts;
console.log(`Processes for each of ${calls} tool calls:`);
for (const [key, count] of Object.entries(processes)) console.log(`${(count / calls!).toFixed(3)}  ${key}`);

function timeCall(step: ToolCall, session_id: string, root: string): number[] {
  const { call, result } = step;
  const outcome = result.failed ? { error: result.text } : { tool_response: responseOf(call, result) };
  return entriesFor(installed.groups, step).map(([event, handler]) => {
    const fields = {
      session_id,
      tool_name: call.tool,
      tool_input: call.input,
      tool_use_id: call.id,
      ...(event !== 'PreToolUse' && outcome),
    };
    const run = installed.hook(event, fields, handler);
    return timeOnce({ ...run, input: run.input!.replaceAll(root, tree) }).ms;
  });
}

const [times, empty]: [number[][], number[]] = [[], []];
for (const { files } of shuffled(transcripts, seededRandom(1)).slice(0, CONVERSATIONS)) {
  const session_id = crypto.randomUUID();
  let root: string | undefined;
  for (const step of promptsAndCalls(files)) {
    if ('kind' in step) timeOnce(installed.hook('UserPromptSubmit', { session_id, prompt: step.text }));
    else {
      times.push(timeCall(step, session_id, (root ??= step.call.cwd)));
      empty.push(timeOnce(emptyNode()).ms);
    }
  }
}
installed.remove();

const added = mean(times.map((each) => each.reduce((sum, ms) => sum + ms, 0)));
console.log(
  `\n${CONVERSATIONS} conversations, ${times.length} tool calls, ${mean(times.map(({ length }) => length)).toFixed(2)} processes each`,
);
console.log(
  `They add ${added.toFixed(1)} ms to a call: ${(added / mean(empty)).toFixed(2)}x an empty Node script`,
);
