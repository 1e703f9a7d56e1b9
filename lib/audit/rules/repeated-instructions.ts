import { estimateTokens } from '../../host/tokens.ts';
import { hashText } from '../../repo/text.ts';
import { instructionsOf, type InstructionFile } from '../instructions.ts';
import type { Leak, Rule } from '../rule.ts';

const MIN_TOKENS = 60;
/** A shorter line, such as a fence or a heading, may recur by chance, and only continues a repeat. */
const MIN_START_CHARS = 25;

interface Sentence {
  path: string;
  line: number;
  text: string;
}

function sentencesOf({ path, text }: InstructionFile): Sentence[] {
  return text
    .split('\n')
    .map((line, at) => ({ path, line: at + 1, text: line.replace(/^\s*(?:[-*+]|\d+\.|#+)\s/, '').replace(/\s+/g, ' ').trim() }))
    .filter((sentence) => sentence.text);
}

function repeatsIn(sentences: Sentence[]): Leak[] {
  const firsts = new Map<string, number>();
  const leaks: Leak[] = [];
  for (let at = 0, length; at < sentences.length; at += length || 1) {
    const { path, line, text } = sentences[at]!;
    const first = firsts.get(text);
    if (first === undefined && text.length >= MIN_START_CHARS) firsts.set(text, at);
    const continues = (step: number): boolean =>
      sentences[at + step]?.path === path && first! + step < at && sentences[at + step]!.text === sentences[first! + step]!.text;
    for (length = 0; first !== undefined && continues(length);) length++;
    const tokens = estimateTokens(sentences.slice(at, at + length).map((each) => each.text).join('\n'));
    if (tokens < MIN_TOKENS) continue;
    const original = sentences[first!]!;
    const message = `Lines ${line}-${sentences[at + length - 1]!.line} repeat ${original.path}:${original.line}, and the agent loads both.`;
    leaks.push({ path, line, tokens, message, fix: 'Delete one of the two.', subject: String(hashText(text)) });
  }
  return leaks;
}

export const repeatedInstructions: Rule = {
  id: 'repeated-instructions',
  summary: 'An agent loads the same instructions twice',
  severity: 'warning',
  per: 'turn',
  check(snapshot) {
    const leaks = instructionsOf(snapshot).flatMap(({ files }) => repeatsIn(files.flatMap(sentencesOf)));
    return [...new Map(leaks.map((leak) => [`${leak.path}:${leak.line}`, leak])).values()];
  },
};
