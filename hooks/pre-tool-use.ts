import { runHook } from '../lib/host/runner.ts';
import { beforeTool } from '../lib/interventions.ts';
import { bookkeeper } from '../lib/ledger/bookkeeper.ts';

void runHook('PreToolUse', beforeTool, bookkeeper);
