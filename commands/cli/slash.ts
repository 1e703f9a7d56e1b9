import type { Intervention } from '../../lib/host/intervention.ts';

export const slashCommands: Intervention<'UserPromptSubmit'>[] = [
  {
    feature: 'slash',
    applies: ({ prompt }) => /^\/[\w:-]+(?:\s|$)/.test(prompt),
    run: async (event, situation) => (await import('./slash-answer.ts')).answerSlash(event, situation),
  },
];
