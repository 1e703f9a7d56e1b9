import { slashCommands } from '../commands/cli/slash.ts';
import { runHook } from '../lib/host/runner.ts';
import { onPrompt } from '../lib/interventions.ts';
import { bookkeeper } from '../lib/ledger/bookkeeper.ts';

void runHook('UserPromptSubmit', [slashCommands, ...onPrompt], bookkeeper);
