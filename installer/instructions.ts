import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../lib/repo/text.ts';
import type { Choices } from './choices.ts';
import { BLOCK_MARKS, markedBlock, type Edit } from './edit.ts';
import { claudeFolder, type Target } from './target.ts';

export const COMMAND_GUIDE = `Where the \`skimline\` command is installed, it answers from an index of this repository:

- \`skimline query "the task in words"\`: the files and lines most likely involved
- \`skimline show SYMBOL\`: its source. \`skimline related SYMBOL\`: its callers, callees and tests
- \`skimline outline FILE\`: the structure of a large file, with line ranges
- \`skimline run -- COMMAND\`: runs a build or test, and prints the cause of a failure in place of the whole log`;

/** The block goes into the instruction files that the chosen agents read. */
export function instructionEdits(target: Target, { instructions, agents }: Choices): Edit[] {
  const block = (path: string, isRead: boolean): Edit =>
    markedBlock(path, BLOCK_MARKS, COMMAND_GUIDE, instructions && isRead);
  const hasClaude = agents.includes('claude');
  if (target.scope === 'global') return [block(join(claudeFolder(target), 'CLAUDE.md'), hasClaude)];

  const [forClaude, forOthers] = [join(target.root, 'CLAUDE.md'), join(target.root, 'AGENTS.md')];
  const importsOthers =
    hasClaude && existsSync(forOthers) && /^@(?:\.\/)?AGENTS\.md\s*$/m.test(readText(forClaude) ?? '');
  return [
    block(forClaude, hasClaude && !importsOthers),
    block(forOthers, importsOthers || agents.some((name) => ['codex', 'opencode', 'pi'].includes(name))),
    block(join(target.root, 'GEMINI.md'), agents.includes('gemini')),
  ];
}
