import { runHook } from '../lib/host/runner.ts';
import { afterCompaction } from '../lib/interventions.ts';
import { bookkeeper } from '../lib/ledger/bookkeeper.ts';

void runHook('PostCompact', afterCompaction, bookkeeper);
