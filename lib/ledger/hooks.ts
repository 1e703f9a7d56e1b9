import { existsSync } from 'node:fs';
import { SHORT_LIFETIME_MS } from '../host/cache.ts';
import { isHostMessage } from '../host/events.ts';
import type { Intervention } from '../host/intervention.ts';
import { lastSession } from './book.ts';
import { ledgerSection } from './settings.ts';
import { followTranscript, logTurn } from './stop.ts';

export const onSessionStart: Intervention<'SessionStart'>[] = [
  {
    feature: 'ledger',
    applies: ({ source, transcript_path }) => source === 'startup' && Boolean(transcript_path),
    async run(_, situation) {
      if (!situation.settings.of(ledgerSection()).summary || !lastSession(situation.repo)) return undefined;
      const notice = (await import('./summary-line.ts')).lastConversationLine(situation);
      return notice ? { notice } : undefined;
    },
  },
];

export const onPrompt: Intervention<'UserPromptSubmit'>[] = [
  {
    feature: 'advice',
    applies: ({ prompt, transcript_path }) => Boolean(transcript_path) && !isHostMessage(prompt),
    async run(event, situation) {
      // No cache is gone this soon, so most prompts need no look at the transcript.
      const requestAt = situation.conversation.all('transcriptRead').at(-1)?.requestAt ?? 0;
      if (situation.now - requestAt < SHORT_LIFETIME_MS || !existsSync(event.transcript_path!))
        return undefined;
      return (await import('./advice.ts')).coldCacheAdvice(event, situation);
    },
  },
];

export const onStop: Intervention<'Stop'>[] = [
  { feature: 'transcript', applies: (event) => Boolean(event.transcript_path), run: followTranscript },
  { feature: 'ledger', applies: (event) => Boolean(event.transcript_path), run: logTurn },
];
