import type { Intervention } from '../host/intervention.ts';

export const onSessionStart: Intervention<'SessionStart'>[] = [];
export const afterTool: Intervention<'PostToolUse'>[] = [];
export const afterToolFailure: Intervention<'PostToolUseFailure'>[] = [];
