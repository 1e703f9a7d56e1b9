import { buffer } from 'node:stream/consumers';
import { rank, SHORTLIST_LENGTH } from '../lib/rank/rank.ts';
import { Failure } from '../lib/repo/failure.ts';
import { decodeText } from '../lib/repo/text.ts';
import { positiveInteger, report, type CommandDefinition } from './cli/command.ts';
import { indexedSituation } from './cli/indexed.ts';
import { renderRanking } from './render/ranking.ts';

const EXAMPLES = `
Examples:
  skimline query "where are refunds rounded?"
  skimline query --explain --limit 2 parse_date
  pbpaste | skimline query -`;

export default {
  summary: 'Rank the places that a question, bug report or stack trace is about',
  readOnly: true,
  define(command, terminal) {
    command
      .argument('<text...>', 'the prompt, or - to read it from stdin')
      .option('--limit <n>', 'how many files to list', positiveInteger('--limit'), SHORTLIST_LENGTH)
      .option('--explain', 'show what each signal adds to each score')
      .option('--json', 'print the result as JSON')
      .addHelpText('after', EXAMPLES)
      .action(async (words, options) => {
        const text = words.join(' ') === '-' ? decodeText(await buffer(process.stdin)) : words.join(' ');
        if (!text.trim()) throw new Failure('The text to search for is empty.', 2);
        report(terminal, options, await rank(text, await indexedSituation(terminal), options), renderRanking);
      });
  },
} satisfies CommandDefinition;
