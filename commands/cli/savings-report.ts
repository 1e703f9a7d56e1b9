import { transcriptAt } from '../../lib/host/transcript-files.ts';
import { tallyIn } from '../../lib/ledger/archive.ts';
import { reportOf, summaryOf } from '../../lib/ledger/report.ts';
import { sumOf } from '../../lib/ledger/totals.ts';
import { findRepo, openRepo } from '../../lib/repo/root.ts';
import { loadSettings } from '../../lib/repo/settings.ts';
import type { Savings } from '../render/savings.ts';
import type { Terminal } from './command.ts';

/** A slash command is answered by a hook, which must not miss its deadline. */
const SLASH_BUDGET_MS = 4000;

export function savingsAt({ cwd, env, session }: Terminal, options: { all?: true; since?: string }): Savings {
  const repo = options.all ? findRepo(cwd, env) : openRepo(cwd, env);
  const { tally, recent, unread } = tallyIn({
    since: options.since,
    repo,
    env,
    all: Boolean(options.all),
    settings: loadSettings(repo?.root, env),
    current: session?.transcriptPath
      ? { ...transcriptAt(session.transcriptPath), session: session.id }
      : undefined,
    budgetMs: session && SLASH_BUDGET_MS,
  });
  const own = recent.find((each) => each.session === session?.id);
  return {
    ...reportOf(tally, options.since),
    conversation: own && summaryOf(sumOf(Object.values(own.account.days))),
    unreadConversations: unread,
  };
}
