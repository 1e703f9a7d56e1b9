import { git } from '../../lib/repo/git.ts';
import { readText } from '../../lib/repo/text.ts';
import { seededRandom, shuffled } from '../ranking/train.ts';

export interface Prompts {
  short: string[];
  long: string[];
}

export function sourceFilesOf(tree: string): string[] {
  return git(tree, ['ls-files', '-z'], process.env)!
    .split('\0')
    .filter((path) => /\.(?:py|go|rs|tsx?|js)$/.test(path));
}

/** Prompts of 12 and of 300 words from the tree's own source, so that nearly every word has postings to read. */
export function promptsFor(tree: string, count: number): Prompts {
  const prompts: Prompts = { short: [], long: [] };
  for (const path of shuffled(sourceFilesOf(tree), seededRandom(1))) {
    const text = /test|spec|dist\//.test(path) ? '' : (readText(`${tree}/${path}`) ?? '');
    const words = text.match(/[A-Za-z_]{2,30}/g) ?? [];
    if (words.length < 600) continue;
    const passage = words.slice(words.length / 2 - 150, words.length / 2 + 150);
    const lines = Array.from({ length: 25 }, (_, line) => passage.slice(12 * line, 12 * line + 12).join(' '));
    prompts.short.push(`Fix ${passage.slice(0, 11).join(' ')}`);
    if (prompts.long.push(lines.join('\n')) === count) break;
  }
  return prompts;
}
