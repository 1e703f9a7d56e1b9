import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isatty } from 'node:tty';
import { priceList } from '../lib/host/prices.ts';
import { transcriptAt } from '../lib/host/transcript-files.ts';
import { fieldsOf, stringOf } from '../lib/host/transcript.ts';
import { lastSession, ledgerName } from '../lib/ledger/book.ts';
import { cacheStateOf } from '../lib/ledger/cache-state.ts';
import { conversationSummary } from '../lib/ledger/summary-line.ts';
import { messageOf } from '../lib/repo/failure.ts';
import { findRepo } from '../lib/repo/root.ts';
import { isSwitchedOff, loadSettings } from '../lib/repo/settings.ts';
import { parseJsonLine } from '../lib/repo/state.ts';
import { decodeText } from '../lib/repo/text.ts';
import type { CommandDefinition, Terminal } from './cli/command.ts';
import { renderStatusLine } from './render/statusline.ts';

const OWN_COMMAND_TIMEOUT_MS = 10_000;

function ownLine(command: string, input: string, { cwd, env }: Terminal): string {
  const options = { input, cwd, env, timeout: OWN_COMMAND_TIMEOUT_MS, windowsHide: true };
  return (spawnSync(command, { ...options, shell: true, encoding: 'utf8' }).stdout ?? '').trimEnd();
}

function ourLine(input: string, { cwd, env, now }: Terminal): string {
  const payload = fieldsOf(parseJsonLine(input));
  const repo = findRepo(stringOf(payload.cwd) || cwd, env);
  const session = stringOf(payload.session_id) || (repo && lastSession(repo)) || '';
  const path = stringOf(payload.transcript_path);
  const settings = loadSettings(repo?.root, env);
  const ledger = repo && join(repo.stateDir, ledgerName(session));
  const summary = conversationSummary(
    { session, ledger, files: path ? transcriptAt(path).files : [] },
    { env, settings },
  );
  return renderStatusLine(summary, path ? cacheStateOf(path) : undefined, priceList(settings), now);
}

export default {
  summary: "Print Claude Code's status line: net saving, context size, cost of the next turn, cache state",
  define(command, terminal) {
    command
      .option('--with <command>', 'your own status line command, whose output comes first')
      .action((options) => {
        const input = isatty(0) ? '' : decodeText(readFileSync(0));
        const own = options.with && ownLine(options.with, input, terminal);
        if (own) terminal.print(own);
        if (isSwitchedOff(terminal.env.SKIMLINE)) return;
        try {
          terminal.print(ourLine(input, terminal));
        } catch (error) {
          // The client shows nothing of a command that fails, the user's own line included.
          terminal.print(`Skimline: ${messageOf(error)}`);
        }
      });
  },
} satisfies CommandDefinition;
