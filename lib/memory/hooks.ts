import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isHostMessage } from '../host/events.ts';
import type { Intervention } from '../host/intervention.ts';
import { capture } from './capture.ts';
import { deliverHandoff, deliverRestoration } from './delivery.ts';
import { remind } from './remind.ts';
import { NOTES_FILE } from './store.ts';

export const onSessionStart: Intervention<'SessionStart'>[] = [
  {
    feature: 'handoff',
    applies: ({ source }) => source === 'clear',
    run: (_, situation) => deliverHandoff(situation),
  },
];

export const onPrompt: Intervention<'UserPromptSubmit'>[] = [
  {
    feature: 'memory',
    applies: ({ prompt }) => !isHostMessage(prompt),
    run: ({ prompt }, situation) =>
      existsSync(join(situation.repo.stateDir, NOTES_FILE)) ? remind(prompt, situation) : undefined,
  },
  { feature: 'handoff', run: deliverRestoration },
];

/** An automatic compaction comes in the middle of a turn, long before the next prompt. */
export const afterTool: Intervention<'PostToolUse'>[] = [
  {
    feature: 'handoff',
    // Other features start a process for these anyway.
    tools: [{ name: 'Read' }, { name: 'Bash' }, { name: 'Grep' }],
    applies: ({ agent_id }) => !agent_id,
    run: deliverRestoration,
  },
];

export const afterCompaction: Intervention<'PostCompact'>[] = [
  {
    feature: 'handoff',
    applies: ({ agent_id, transcript_path }) => !agent_id && Boolean(transcript_path),
    async run(event, situation) {
      // The packet waits on disk, so it is capture too.
      if (!situation.settings.enabled('capture') || !situation.settings.enabled('memory')) return undefined;
      const text = (await import('./restoration.ts')).restorationOf(event, situation);
      return text ? { facts: [{ kind: 'restoration', text, at: situation.now }] } : undefined;
    },
  },
];

export const onStop: Intervention<'Stop'>[] = [
  { feature: 'capture', applies: (event) => Boolean(event.transcript_path), run: capture },
];
