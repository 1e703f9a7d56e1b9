import { block } from '../host/block.ts';
import type { Intervention } from '../host/intervention.ts';
import { discardStale, findCaptured, startCapture } from './capture.ts';
import { cutFailure } from './client-cuts.ts';
import { printedLogFile, printsLog } from './log-commands.ts';
import { commandOf, longOutputOf, MIN_CHARS, pageOf, wholeLogOf } from './tool-calls.ts';

function lostEnd(isCertain: boolean): string {
  return `The output above ${isCertain ? 'is' : 'may be'} cut off at 30,000 bytes, so its last lines are not the real end. \`skimline run -- COMMAND\` gives the cause of a failure, and \`COMMAND 2>&1 | tail\` the end.`;
}

export const onSessionStart: Intervention<'SessionStart'>[] = [
  {
    feature: 'fullOutput',
    optIn: true,
    run(_event, { env, now, settings }) {
      const file = env.CLAUDE_ENV_FILE;
      return file && settings.enabled('logs') ? { effect: () => startCapture(file, env, now) } : undefined;
    },
  },
];

export const afterTool: Intervention<'PostToolUse'>[] = [
  {
    feature: 'logs',
    // No `if`: the client starts one process for each rule on any line with a substitution or a loop.
    tools: [{ name: 'Bash' }],
    applies: (event) =>
      longOutputOf(event) !== undefined &&
      (printsLog(commandOf(event)) || !!printedLogFile(commandOf(event))),
    run: async (event, situation) => (await import('./answers.ts')).distilOutput(event, situation),
  },
  {
    feature: 'logs',
    tools: [
      { name: 'Read', if: 'Read(*.log*)' },
      { name: 'Read', if: 'Read(nohup.out)' },
    ],
    applies: (event) =>
      wholeLogOf(event) !== undefined && (pageOf(event)?.content.length ?? 0) > 2 * MIN_CHARS,
    run: async (event, situation) =>
      (await import('./answers.ts')).distilRead(event, wholeLogOf(event)!, situation),
  },
];

export const afterToolFailure: Intervention<'PostToolUseFailure'>[] = [
  {
    feature: 'logs',
    tools: [{ name: 'Bash' }],
    applies: ({ error, is_interrupt }) => !is_interrupt && cutFailure(error) !== undefined,
    async run(event, situation) {
      const { env, now, settings } = situation;
      const cut = cutFailure(event.error)!;
      const captured = settings.enabled('fullOutput', false) && findCaptured([cut.head, cut.tail], env, now);
      if (captured) return (await import('./answers.ts')).distilLost(event, cut, captured, situation);
      return cut.endLost === 'no' ? undefined : { context: block([lostEnd(cut.endLost === 'yes')]) };
    },
  },
  {
    feature: 'logs',
    tools: [{ name: 'Read' }],
    applies: (event) =>
      wholeLogOf(event) !== undefined && /^File content \(.*\) exceeds maximum/.test(event.error),
    run: async (event, situation) =>
      (await import('./answers.ts')).distilRefusedRead(event, wholeLogOf(event)!, situation),
  },
];

/** Not under `fullOutput`, so that what it left behind also goes once that is turned off. */
export const onStop: Intervention<'Stop'>[] = [
  { feature: 'logs', run: (_event, { env, now }) => ({ effect: () => discardStale(env, now) }) },
];
