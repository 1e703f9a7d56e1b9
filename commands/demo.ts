import { inline } from '../lib/host/block.ts';
import { temporaryFolder } from '../lib/repo/temporary.ts';
import type { CommandDefinition } from './cli/command.ts';
import { reportScene } from './demo/report.ts';
import { logScene, outlineScene, shortlistScene } from './demo/scenes.ts';
import { subjectOf } from './demo/subject.ts';

export default {
  summary: 'See a shortlist, an outline, a distilled log and a report, computed live; changes nothing',
  define(command, terminal) {
    command
      .argument('[question...]', 'a prompt to rank places for')
      .option('--self', "use Skimline's own source, and not this repository")
      .action(async (words, options) => {
        using scratch = temporaryFolder();
        terminal.print('Skimline demo. No model is called, and nothing is changed.');
        const subject = await subjectOf(terminal, scratch.path, Boolean(options.self));
        terminal.print(`Working on ${inline(subject.title)}.`);
        const scenes = [
          () => shortlistScene(subject, words.join(' ').trim() || undefined),
          () => outlineScene(subject),
          () => logScene(scratch.path),
          () => reportScene(subject, terminal),
        ];
        try {
          for (const [at, scene] of scenes.entries()) {
            const { title, body } = await scene();
            terminal.print(`\n${at + 1}. ${title}\n\n${body.replace(/^(?=.)/gm, '   ')}`);
          }
        } finally {
          subject.index.close();
        }
        terminal.print('\n`skimline install` gives Claude Code the first three by itself, where they pay.');
      });
  },
} satisfies CommandDefinition;
