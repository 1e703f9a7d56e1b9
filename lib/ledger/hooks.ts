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

export const onPrompt: Intervention<'UserPromptSubmit'>[] = [];

export const onStop: Intervention<'Stop'>[] = [
  { feature: 'transcript', applies: (event) => Boolean(event.transcript_path), run: followTranscript },
  { feature: 'ledger', applies: (event) => Boolean(event.transcript_path), run: logTurn },
];
