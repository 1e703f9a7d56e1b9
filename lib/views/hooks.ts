import type { Intervention } from '../host/intervention.ts';

export const onSessionStart: Intervention<'SessionStart'>[] = [];
export const onPrompt: Intervention<'UserPromptSubmit'>[] = [];
export const beforeTool: Intervention<'PreToolUse'>[] = [];
export const afterTool: Intervention<'PostToolUse'>[] = [];
export const afterToolFailure: Intervention<'PostToolUseFailure'>[] = [];
