import { agentPath } from '../installer/agent-path.ts';
import { runHook } from '../lib/host/runner.ts';
import { onSessionStart } from '../lib/interventions.ts';
import { bookkeeper } from '../lib/ledger/bookkeeper.ts';

void runHook('SessionStart', [agentPath, ...onSessionStart], bookkeeper);
