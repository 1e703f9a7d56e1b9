import { runHook } from '../lib/host/runner.ts';
import { afterTool } from '../lib/interventions.ts';
import { bookkeeper } from '../lib/ledger/bookkeeper.ts';

void runHook('PostToolUse', afterTool, bookkeeper);
