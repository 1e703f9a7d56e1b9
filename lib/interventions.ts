import * as ledger from './ledger/hooks.ts';
import * as logs from './logs/hooks.ts';
import * as memory from './memory/hooks.ts';
import * as rank from './rank/hooks.ts';
import * as views from './views/hooks.ts';

// What runs on each event, in order. The hooks, the installer and `replay` all read these lists.
export const onSessionStart = [
  rank.onSessionStart,
  ledger.onSessionStart,
  logs.onSessionStart,
  views.onSessionStart,
  memory.onSessionStart,
];
export const onPrompt = [rank.onPrompt, ledger.onPrompt, views.onPrompt, memory.onPrompt];
export const beforeTool = [rank.beforeTool, views.beforeTool];
export const afterTool = [logs.afterTool, views.afterTool, memory.afterTool];
export const afterToolFailure = [logs.afterToolFailure, views.afterToolFailure];
export const afterCompaction = [memory.afterCompaction];
export const onStop = [rank.onStop, ledger.onStop, memory.onStop, logs.onStop];

export const byEvent = {
  SessionStart: onSessionStart,
  UserPromptSubmit: onPrompt,
  PreToolUse: beforeTool,
  PostToolUse: afterTool,
  PostToolUseFailure: afterToolFailure,
  PostCompact: afterCompaction,
  Stop: onStop,
};
