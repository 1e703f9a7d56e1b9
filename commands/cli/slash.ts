import type { Intervention } from '../../lib/host/intervention.ts';

export const slashCommands: Intervention<'UserPromptSubmit'>[] = [];
