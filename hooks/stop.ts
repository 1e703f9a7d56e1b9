import { runHook } from '../lib/host/runner.ts';
import { onStop } from '../lib/interventions.ts';
import { bookkeeper } from '../lib/ledger/bookkeeper.ts';

void runHook('Stop', onStop, bookkeeper);
