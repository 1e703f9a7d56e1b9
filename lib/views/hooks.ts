import { isHostMessage, type EventOf } from '../host/events.ts';
import type { Intervention } from '../host/intervention.ts';
import { stringOf } from '../host/transcript.ts';
import { focusFacts, spotsIn } from './focus.ts';
import { mayBeLargeRead, readFilters } from './outline/calls.ts';
import { mayBeRefused, narrowRead } from './outline/oversized.ts';

const SEARCH_TOOLS = [
  { name: 'Grep' },
  { name: 'Bash', if: 'Bash(grep *)' },
  { name: 'Bash', if: 'Bash(rg *)' },
  { name: 'Bash', if: 'Bash(git grep *)' },
];

/** A `grep` after a pipe only filters. */
function maySearch({ tool_name, tool_input }: EventOf<'PostToolUse'>): boolean {
  return (
    tool_name === 'Grep' || /(?:^|[;&\n(]|\bgit)[ \t]*(?:[ef]?grep|rg)\s/.test(stringOf(tool_input.command))
  );
}

export const onSessionStart: Intervention<'SessionStart'>[] = [
  {
    feature: 'commandHint',
    // A resumed or forked conversation still has the first hint.
    applies: ({ source }) => source !== 'resume' && source !== 'fork',
    run: async (_event, situation) => (await import('./command-hint.ts')).hintCommands(situation),
  },
];

export const onPrompt: Intervention<'UserPromptSubmit'>[] = [
  {
    feature: 'outlines',
    applies: ({ prompt }) => !isHostMessage(prompt),
    run: ({ prompt }) => ({ facts: focusFacts('prompt', prompt, spotsIn(prompt)) }),
  },
];

export const beforeTool: Intervention<'PreToolUse'>[] = [
  { feature: 'outlines', tools: /* @__PURE__ */ readFilters(), applies: mayBeRefused, run: narrowRead },
  {
    feature: 'outlines',
    // An `if` rule cannot see a redirection.
    tools: [{ name: 'Write' }, { name: 'Bash' }],
    applies: ({ tool_name, tool_input }) =>
      tool_name === 'Write' ||
      /(?<![>2])>(?![>&]| ?\/dev\/)|\b(?:tee|cp|mv)\s/.test(stringOf(tool_input.command)),
    run: async (event, situation) =>
      situation.conversation.all('seen').length > 0
        ? (await import('./outline/guard.ts')).guardOverwrite(event, situation)
        : undefined,
  },
];

export const afterTool: Intervention<'PostToolUse'>[] = [
  {
    feature: 'outlines',
    tools: /* @__PURE__ */ (() => [...readFilters(), { name: 'Bash', if: 'Bash(cat *)' }])(),
    applies: mayBeLargeRead,
    run: async (event, situation) => (await import('./outline/serve.ts')).serveOutline(event, situation),
  },
  {
    feature: 'outlines',
    tools: SEARCH_TOOLS,
    applies: maySearch,
    run: async (event) => (await import('./searches.ts')).rememberSearch(event),
  },
  {
    feature: 'searchNotes',
    optIn: true,
    tools: SEARCH_TOOLS,
    applies: maySearch,
    run: async (event, situation) => (await import('./search-notes.ts')).noteSearch(event, situation),
  },
];

export const afterToolFailure: Intervention<'PostToolUseFailure'>[] = [
  {
    feature: 'outlines',
    tools: [{ name: 'Bash' }],
    applies: ({ error }) => spotsIn(error).length > 0,
    run: ({ error }) => ({ facts: focusFacts('failure', '', spotsIn(error)) }),
  },
  {
    feature: 'repeats',
    tools: [{ name: 'Bash' }],
    applies: ({ is_interrupt }) => !is_interrupt,
    run: async (event, situation) => (await import('./repeats.ts')).noteRepeat(event, situation),
  },
];
