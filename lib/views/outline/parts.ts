import type { Conversation } from '../../host/conversation.ts';
import type { LineRange } from '../../host/intervention.ts';
import type { FileRecord } from '../../index/record.ts';
import { roleOf } from '../../index/roles.ts';
import { Field } from '../../index/words.ts';
import type { CodeSymbol } from '../../syntax/structure.ts';
import { fileKey, termsIn, type FocusSource } from '../focus.ts';
import { namedBy, relevanceOf } from '../relevance.ts';

export interface Part {
  lines: LineRange;
  /** The share of the agent's need that falls on it. A file's parts add up to 1. */
  need: number;
}

export interface SourceFile {
  path: string;
  lines: string[];
  symbols: CodeSymbol[];
  record: FileRecord;
}

const MIN_LINES = 6;
const MAX_LINES = 60;
const RECENT_PROMPTS = 3;
const RECENT_SEARCHES = 6;
const RECENT_FAILURES = 2;

/** Log odds that a part is edited later. Rounded from a fit on the tuning half of evals/outlines.ts. */
const WEIGHTS = {
  promptWords: 1.6,
  earlierPromptWords: 0.5,
  searchWords: 1.1,
  searchedName: 0.6,
  searchedLine: 0.7,
  failingLine: 1.3,
  top: 1.2,
  bottom: 0.7,
  bottomOfTests: 0.7,
  logSize: 0.5,
  // Set above their fit: what the user names must be among what is shown.
  promptName: 2.5,
  promptLine: 4,
};

function isFunction(symbol: CodeSymbol | undefined): boolean {
  return symbol?.kind === 'function' || symbol?.kind === 'method';
}

/** Where each definition starts, with the comment above it. */
function startsOf({ lines, symbols }: SourceFile): number[] {
  const starts = [1];
  for (const { start, parent = -1 } of symbols) {
    let first = start;
    while (/^\s*(?:\/\/|#|\/?\*)/.test(lines[first - 2] ?? '')) first--;
    if (!isFunction(symbols[parent]) && first - starts.at(-1)! >= MIN_LINES) starts.push(first);
  }
  return starts.filter((start) => start <= lines.length);
}

/** The file in pieces of one definition each. Short ones are joined, and long ones cut evenly. */
function rangesOf(file: SourceFile): LineRange[] {
  return startsOf(file).flatMap((start, at, starts) => {
    const length = (starts[at + 1] ?? file.lines.length + 1) - start;
    const count = Math.ceil(length / MAX_LINES);
    const edge = (piece: number): number => start + Math.floor((piece * length) / count);
    return Array.from({ length: count }, (_, piece): LineRange => [edge(piece), edge(piece + 1) - 1]);
  });
}

/** The parts of a file, by how much the conversation points to each. */
export function partsOf(file: SourceFile, conversation: Conversation): Part[] {
  const ranges = rangesOf(file);
  const odds = ranges.map(([start, end]) => WEIGHTS.logSize * Math.log(end - start + 1));
  const from = (source: FocusSource, count: number) =>
    conversation
      .all('focus')
      .filter((fact) => fact.source === source)
      .slice(-count);

  function favour(weight: number, places: readonly LineRange[]): void {
    ranges.forEach(([start, end], at) => {
      if (places.some(([first, last]) => first <= end && last >= start)) odds[at]! += weight;
    });
  }
  function favourWords(weight: number, terms: Set<number>): void {
    relevanceOf(file.record, ranges, terms).forEach((relevance, at) => (odds[at]! += weight * relevance));
  }
  function favourNames(weight: number, terms: Set<number>): void {
    const sharingWords = new Set(
      [...terms].flatMap((term) => [...(file.record.placesOf((term | Field.name) >>> 0) ?? [])]),
    );
    for (const { name, start, end } of file.symbols.filter((_, at) => sharingWords.has(at))) {
      const match = namedBy(terms, name);
      if (match > 0) favour(weight * match, [[start, end]]);
    }
  }
  function favourLines(weight: number, facts: ReturnType<typeof from>): void {
    const key = fileKey(file.path);
    const spots = facts.flatMap(({ spots }) => spots).filter(([name]) => name === key);
    favour(
      weight,
      spots.map(([, line]) => [line, line]),
    );
  }

  const earlier = from('prompt', RECENT_PROMPTS);
  const prompt = earlier.splice(-1);
  const searches = from('search', RECENT_SEARCHES);
  favourWords(WEIGHTS.promptWords, termsIn(prompt));
  favourNames(WEIGHTS.promptName, termsIn(prompt));
  favourLines(WEIGHTS.promptLine, prompt);
  favourWords(WEIGHTS.earlierPromptWords, termsIn(earlier));
  favourWords(WEIGHTS.searchWords, termsIn(searches));
  favourNames(WEIGHTS.searchedName, termsIn(searches));
  favourLines(WEIGHTS.searchedLine, searches);
  favourLines(WEIGHTS.failingLine, from('failure', RECENT_FAILURES));
  favour(WEIGHTS.top, ranges.slice(0, 1));
  favour(WEIGHTS.bottom + (roleOf(file.path) === 'test' ? WEIGHTS.bottomOfTests : 0), ranges.slice(-1));

  const total = odds.reduce((sum, each) => sum + Math.exp(each), 0);
  return ranges.map((lines, at) => ({ lines, need: Math.exp(odds[at]!) / total }));
}
