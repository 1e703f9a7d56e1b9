import { report, type CommandDefinition } from './cli/command.ts';
import { replayAt } from './cli/replay-report.ts';
import { sinceDay } from './cli/since.ts';
import { renderReplay } from './render/replay.ts';

export default {
  summary: 'Work out what Skimline would have saved in past conversations',
  define(command, terminal) {
    command
      .argument('[paths...]', "transcript files or folders (default: this repository's)")
      .option(
        '--since <when>',
        'from a date, or over the last days or weeks (7d, 2w)',
        sinceDay(terminal.now),
      )
      .option('--only <features>', 'run these features alone, separated by commas', (text) => text.split(','))
      .option('--no-history', 'know only the files that the transcripts show: quicker, but without an index')
      .option('--json', 'print JSON')
      .action(async (paths, options) => {
        report(terminal, options, await replayAt(terminal, paths, options), renderReplay);
      });
  },
} satisfies CommandDefinition;
