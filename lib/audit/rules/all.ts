import type { Rule } from '../rule.ts';
import { bulkyFiles } from './bulky-files.ts';
import { ciConcurrency } from './ci-concurrency.ts';
import { ciEveryPush } from './ci-every-push.ts';
import { ciTimeLimit } from './ci-time-limit.ts';
import { ciTurnLimit } from './ci-turn-limit.ts';
import { claudeignore } from './claudeignore.ts';
import { exposedSecrets } from './exposed-secrets.ts';
import { hookTimeout } from './hook-timeout.ts';
import { hotSource } from './hot-source.ts';
import { largeInstructions } from './large-instructions.ts';
import { mcpServers } from './mcp-servers.ts';
import { repeatedInstructions } from './repeated-instructions.ts';
import { skillListing } from './skill-listing.ts';
import { staleInstructions } from './stale-instructions.ts';
import { subagentListing } from './subagent-listing.ts';

export const RULES: readonly Rule[] = [
  largeInstructions,
  repeatedInstructions,
  staleInstructions,
  skillListing,
  subagentListing,
  mcpServers,
  hookTimeout,
  bulkyFiles,
  hotSource,
  exposedSecrets,
  claudeignore,
  ciTurnLimit,
  ciTimeLimit,
  ciConcurrency,
  ciEveryPush,
];
