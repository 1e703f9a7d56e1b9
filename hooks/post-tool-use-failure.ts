import { runHook } from '../lib/host/runner.ts';
import { afterToolFailure } from '../lib/interventions.ts';
import { bookkeeper } from '../lib/ledger/bookkeeper.ts';

void runHook('PostToolUseFailure', afterToolFailure, bookkeeper);
