import { existsSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import opener from 'opener';
import { indexStatus } from '../lib/index/status.ts';
import { Failure } from '../lib/repo/failure.ts';
import { openRepo } from '../lib/repo/root.ts';
import { PRIVATE_FILE, stateFile } from '../lib/repo/state.ts';
import type { CommandDefinition } from './cli/command.ts';
import { savingsAt } from './cli/savings-report.ts';
import { sinceDay } from './cli/since.ts';
import { renderDashboard } from './render/dashboard/page.ts';

export default {
  summary: 'Write the savings as one HTML page, and open it',
  define(command, terminal) {
    command
      .argument('[paths...]', 'transcript files or folders to replay')
      .option('--replay', 'show what Skimline would have saved, in place of the ledger')
      .option(
        '--since <when>',
        'from a date, or over the last days or weeks (7d, 2w)',
        sinceDay(terminal.now),
      )
      .option('--all', 'the ledgers of every repository')
      .option('--no-history', 'replay without past commits: quicker, but without an index')
      .option('--out <file>', 'where to write the page (default: in the state folder)')
      .option('--no-open', 'do not start a browser')
      .action(async (paths, options) => {
        const isReplay = options.replay || paths.length > 0;
        if (isReplay && options.all)
          throw new Failure('A replay covers one repository, so it cannot take --all.', 2);
        const repo = openRepo(terminal.cwd, terminal.env);
        const path = options.out ? resolve(terminal.cwd, options.out) : stateFile(repo, 'dashboard.html');
        if (!existsSync(dirname(path))) throw new Failure(`The folder ${dirname(path)} does not exist.`, 2);
        const report = isReplay
          ? await (await import('./cli/replay-report.ts')).replayAt(terminal, paths, options)
          : savingsAt(terminal, options);
        const name = options.all ? 'all repositories' : basename(repo.root);
        writeFileSync(path, renderDashboard(name, report, indexStatus(repo)), { mode: PRIVATE_FILE });
        terminal.print(path);
        if (!options.open || !terminal.interactive) return;
        const browser = opener(path, {}, (error) => error && terminal.warn('No browser could be started.'));
        for (const stream of [browser.stdin, browser.stdout, browser.stderr]) stream?.destroy();
        browser.unref();
      });
  },
} satisfies CommandDefinition;
