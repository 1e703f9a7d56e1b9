import type { Intervention } from '../host/intervention.ts';
import { keepFresh } from '../index/keep-fresh.ts';
import { promptHints } from './prompt-hints.ts';
import { subagentHints } from './subagent-hints.ts';

export const onSessionStart: Intervention<'SessionStart'>[] = [keepFresh];
export const onPrompt: Intervention<'UserPromptSubmit'>[] = [promptHints, keepFresh];
export const beforeTool: Intervention<'PreToolUse'>[] = [subagentHints];
export const onStop: Intervention<'Stop'>[] = [keepFresh];
