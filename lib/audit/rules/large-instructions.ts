import { compact } from '../../host/figures.ts';
import { instructionsOf } from '../instructions.ts';
import { sum, type Rule } from '../rule.ts';

export const largeInstructions: Rule = {
  id: 'large-instructions',
  summary: 'Instruction files and their imports load too much on every turn',
  severity: 'warning',
  per: 'turn',
  grows: true,
  check: (snapshot, { maxInstructionTokens: limit }) =>
    instructionsOf(snapshot).flatMap(({ agent, files }) => {
      const tokens = sum(files.map((file) => file.tokens));
      if (tokens <= limit) return [];
      const largest = files.toSorted((a, b) => b.tokens - a.tokens).slice(0, 3);
      const parts = largest.map((file) => `${file.path} ${compact(file.tokens)}`).join(', ');
      const ofFiles = files.length > 1 ? ` The largest of ${files.length} files: ${parts}.` : '';
      return {
        path: largest[0]!.path,
        line: 1,
        subject: agent,
        tokens,
        message: `Instructions for ${agent} take ${compact(tokens)} tokens of every request; the limit is ${compact(limit)}.${ofFiles}`,
        fix: 'Keep the commands and rules that every task needs. Move the rest to skills, to rules scoped to paths, or to pages that are linked and not imported.',
      };
    }),
};
