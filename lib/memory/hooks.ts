import type { Intervention } from '../host/intervention.ts';

export const onSessionStart: Intervention<'SessionStart'>[] = [];
export const onPrompt: Intervention<'UserPromptSubmit'>[] = [];
export const afterTool: Intervention<'PostToolUse'>[] = [];
export const afterCompaction: Intervention<'PostCompact'>[] = [];
export const onStop: Intervention<'Stop'>[] = [];
