import { estimateTokens } from '../../host/tokens.ts';
import { instructionsOf, type InstructionFile } from '../instructions.ts';
import { sum, type Leak, type Rule } from '../rule.ts';

/** Within one file a short repeat is often structure, such as the options of two commands. */
const MIN_TOKENS = { betweenFiles: 50, withinFile: 120 };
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
    .map((line, at) => ({
      path,
      line: at + 1,
      text: line
        .replace(/^\s*(?:[-*+]|\d+\.|#+)\s/, '')
        .replace(/\s+/g, ' ')
        .trim(),
    }))
    .filter((sentence) => sentence.text);
}

interface Repeat {
  path: string;
  line: number;
  original: Sentence;
  tokens: number;
}

function repeatsIn(sentences: Sentence[]): Repeat[] {
  const firsts = new Map<string, number>();
  const repeats: Repeat[] = [];
  for (let at = 0, length; at < sentences.length; at += length || 1) {
    const { path, line, text } = sentences[at]!;
    const first = firsts.get(text);
    if (first === undefined && text.length >= MIN_START_CHARS) firsts.set(text, at);
    const continues = (step: number): boolean =>
      sentences[at + step]?.path === path &&
      first! + step < at &&
      sentences[at + step]!.text === sentences[first! + step]!.text;
    for (length = 0; first !== undefined && continues(length);) length++;
    const tokens = estimateTokens(
      sentences
        .slice(at, at + length)
        .map((each) => each.text)
        .join('\n'),
    );
    const original = sentences[first ?? at]!;
    if (length > 0) repeats.push({ path, line, original, tokens });
  }
  return repeats;
}

/** One finding for each pair of files. */
function leaksOf(repeats: Repeat[]): Leak[] {
  const long = repeats.filter(
    ({ path, original, tokens }) => path !== original.path || tokens >= MIN_TOKENS.withinFile,
  );
  const pairs = new Map(long.map((repeat) => [`${repeat.path}\n${repeat.original.path}`, repeat]));
  return [...pairs.values()].flatMap((pair) => {
    const passages = long.filter(
      ({ path, original }) => path === pair.path && original.path === pair.original.path,
    );
    const tokens = sum(passages.map((passage) => passage.tokens));
    const { path, line, original } = passages.toSorted((a, b) => b.tokens - a.tokens)[0]!;
    if (passages.every((passage) => passage.tokens < MIN_TOKENS.betweenFiles)) return [];
    const more = passages.length > 1 ? ` It is the longest of ${passages.length} such passages.` : '';
    const message = `This passage repeats ${original.path}:${original.line}, and the agent loads both.${more}`;
    return {
      path,
      line,
      tokens,
      message,
      fix: 'Delete one of the two.',
      subject: `${path} ${original.path}`,
    };
  });
}

export const repeatedInstructions: Rule = {
  id: 'repeated-instructions',
  summary: 'An agent loads the same instructions twice',
  severity: 'warning',
  per: 'turn',
  grows: true,
  check(snapshot) {
    const leaks = instructionsOf(snapshot).flatMap(({ files }) =>
      leaksOf(repeatsIn(files.flatMap(sentencesOf))),
    );
    return [...new Map(leaks.map((leak) => [leak.subject, leak])).values()];
  },
};
