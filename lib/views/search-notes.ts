import { block, inline } from '../host/block.ts';
import type { EventOf } from '../host/events.ts';
import type { LineRange, Outcome, Situation } from '../host/intervention.ts';
import { currentStructure } from '../index/current.ts';
import { clip, splitLines } from '../repo/text.ts';
import type { CodeSymbol } from '../syntax/structure.ts';
import { numbered, rangeText } from './listing.ts';
import { isCode } from '../syntax/language.ts';
import { searchOf, type Search } from './searches.ts';

declare module '../host/conversation.ts' {
  interface Facts {
    /** The source of a definition was added to a search. */
    noted: { path: string; lines: LineRange; stamp?: number };
  }
}

interface Found {
  path: string;
  symbol: CodeSymbol;
}

// Set on the tuning half of evals/search-notes.ts.
const MAX_FILES = 4;
const MAX_NOTES = 4;
/** More hits than this are a survey, which no one range answers. */
const MAX_HITS = 30;
const MAX_SOURCE_LINES = 60;
const MAX_SOURCE_CHARS = 3000;
const MAX_SIGNATURE = 90;
const MAX_FILE_BYTES = 1024 * 1024;

async function symbolsByFile({ hits, files }: Search, cwd: string, situation: Situation) {
  const byPrinted = new Map<string, { path: string; symbols: CodeSymbol[] }>();
  const { tree } = situation;
  for (const printed of [...new Set([...hits.map(({ path }) => path), ...files])]
    .filter(isCode)
    .slice(0, MAX_FILES)) {
    const path = tree.locate(printed, cwd);
    if (!path || (tree.stat(path)?.size ?? Infinity) > MAX_FILE_BYTES) continue;
    byPrinted.set(printed, { path, symbols: (await currentStructure(situation, path))?.symbols ?? [] });
  }
  return byPrinted;
}

/** The name that a pattern such as `func.*Total\(` or `class Cart` looks for. */
function soughtName(words: string): string | undefined {
  const names = words
    .match(/[\p{L}_][\p{L}\d_]+/gu)
    ?.filter(
      (word) => !/^(?:func|function|def|class|type|struct|fn|interface|const|export|async|pub)$/.test(word),
    );
  return words.includes('|') ? undefined : names?.at(-1);
}

function sourceOf(
  { path, symbol: { start, end } }: Found,
  { output }: Search,
  { tree, conversation }: Situation,
): string[] {
  const lines = splitLines(tree.read(path) ?? '').slice(start - 1, end);
  const stamp = tree.stat(path)?.stamp;
  const isKnown =
    conversation
      .recent('noted')
      .some((noted) => noted.path === path && noted.lines[0] === start && noted.stamp === stamp) ||
    lines.every((line) => output.includes(line.trim()));
  const isSmall = lines.length <= MAX_SOURCE_LINES && lines.join('\n').length <= MAX_SOURCE_CHARS;
  return isSmall && !isKnown ? numbered(lines, start) : [];
}

function describe({ path, symbol: { start, end, signature } }: Found): string {
  return `${inline(path)}:${rangeText(start, end)} ${inline(clip(signature, MAX_SIGNATURE))}`;
}

/** Adds the symbols that a search's hits lie in, and the source of the one that it was looking for. */
export async function noteSearch(
  event: EventOf<'PostToolUse'>,
  situation: Situation,
): Promise<Outcome | undefined> {
  const search = searchOf(event);
  if (!search || search.hits.length > MAX_HITS) return undefined;
  const files = await symbolsByFile(search, event.cwd, situation);

  const name = soughtName(search.words);
  const definitions = [...files.values()].flatMap(({ path, symbols }) =>
    symbols.filter((symbol) => symbol.name === name).map((symbol) => ({ path, symbol })),
  );
  const only = definitions.length === 1 ? definitions[0] : undefined;
  const source = only ? sourceOf(only, search, situation) : [];

  const enclosing = search.hits.flatMap(({ path: printed, line }) => {
    const { path = '', symbols = [] } = files.get(printed) ?? {};
    const symbol = symbols.findLast(({ start, end }) => start <= line && line <= end && start < end);
    return symbol && !(source.length > 0 && symbol === only?.symbol) ? describe({ path, symbol }) : [];
  });
  const notes = [...new Set(enclosing)].slice(0, MAX_NOTES);
  const rows = notes.length > 0 ? ['The first hits lie in:', ...notes] : [];
  if (!only || source.length === 0) return rows.length > 0 ? { context: block(rows) } : undefined;

  const { path, symbol } = only;
  const lines: LineRange = [symbol.start, symbol.end];
  return {
    context: block([
      ...rows,
      `${inline(symbol.name)} is defined at ${inline(path)}:${rangeText(...lines)}:`,
      ...source,
    ]),
    source: { path, lines },
    facts: [{ kind: 'noted', path, lines, stamp: situation.tree.stat(path)?.stamp }],
  };
}
