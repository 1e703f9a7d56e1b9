import { inline } from '../../host/block.ts';
import { currentStructure } from '../../index/current.ts';
import { leastThat } from '../../index/lists.ts';
import { Failure } from '../../repo/failure.ts';
import type { CodeSymbol, Structure } from '../../syntax/structure.ts';
import { budgetOf } from '../budget.ts';
import { depthsOf } from '../listing.ts';
import { byStanding, type Sources } from '../lookup/definitions.ts';

export interface Code {
  count: number;
  /** The most central first. */
  pathAt(place: number): string;
  structureOf(path: string): Promise<Structure | undefined>;
}

interface SkeletonFile {
  path: string;
  symbols: { line: number; depth: number; signature: string }[];
  /** How many of its symbols the budget left out. */
  omitted: number;
}

interface Skeleton {
  files: SkeletonFile[];
  omittedFiles: number;
}

/** A file takes at least this many tokens, so a budget rules out all but the first files unopened. */
const MIN_FILE_TOKENS = 15;
/** A file's place in the order against a symbol's place in its file: a small budget shows a few of each. */
const PLACE_OFFSET = 3;

export function skeletonText({ files, omittedFiles }: Skeleton): string {
  const rows = files.flatMap(({ path, symbols, omitted }) => [
    inline(path),
    ...symbols.map(({ line, depth, signature }) => `${line}${' '.repeat(depth + 1)}${inline(signature)}`),
    ...(omitted > 0 ? [`… ${omitted} more`] : []),
  ]);
  return [...rows, ...(omittedFiles > 0 ? [`… ${omittedFiles} more files`] : [])].join('\n');
}

/** For each symbol, its place among those of its file: public before private, outer before inner, values last. */
function placesOf(symbols: readonly CodeSymbol[], depths: readonly number[]): number[] {
  const levels: number[] = [];
  symbols.forEach(({ name, kind, signature, parent = -1 }, at) => {
    const isPrivate =
      /^[_#](?!_)/.test(name) || /^(?:private|protected)\b|^func (?:\([^)]*\) )?[a-z]/.test(signature);
    const isLocal = /function|method/.test(symbols[parent]?.kind ?? '');
    const own =
      (isPrivate ? 2 : 0) + (isLocal ? 4 : 0) + (kind === 'variable' ? 1.5 : 0) + (depths[at]! > 0 ? 0.5 : 0);
    levels.push((levels[parent] ?? 0) + own);
  });
  const places: number[] = [];
  [...levels.keys()].sort((a, b) => levels[a]! - levels[b]!).forEach((at, place) => (places[at] = place));
  return places;
}

export function indexedCode(folder: string, sources: Sources): Code {
  const { index } = sources;
  const isCode = index.columns.all('isCode');
  const ids = byStanding(
    index.idsUnder(folder).filter((id) => isCode[id]),
    index,
  );
  return {
    count: ids.length,
    pathAt: (place) => index.file(ids[place]!).path,
    structureOf: (path) => currentStructure(sources, path),
  };
}

/** All signatures, or within a budget those that come first. */
export async function skeletonOf({ count, pathAt, structureOf }: Code, budget?: number): Promise<Skeleton> {
  const opened: { path: string; symbols: (SkeletonFile['symbols'][number] & { turn: number })[] }[] = [];
  let unopened = count;
  while (unopened > 0 && opened.length * MIN_FILE_TOKENS <= (budget ?? Infinity)) {
    const path = pathAt(count - unopened--);
    const symbols = (await structureOf(path))?.symbols ?? [];
    const depths = depthsOf(symbols);
    const places = budget === undefined ? [] : placesOf(symbols, depths);
    const turnOf = (at: number): number =>
      (opened.length + PLACE_OFFSET) * ((places[at] ?? 0) + PLACE_OFFSET);
    if (symbols.length > 0)
      opened.push({
        path,
        symbols: symbols.map(({ start, signature }, at) => ({
          line: start,
          depth: depths[at]!,
          signature,
          turn: turnOf(at),
        })),
      });
  }

  function upTo(lastTurn: number): Skeleton {
    const files = opened.flatMap(({ path, symbols: all }) => {
      const symbols = all.flatMap(({ turn, ...symbol }) => (turn <= lastTurn ? symbol : []));
      return symbols.length > 0 ? { path, symbols, omitted: all.length - symbols.length } : [];
    });
    return { files, omittedFiles: unopened + opened.length - files.length };
  }
  if (budget === undefined || opened.length === 0) return upTo(Infinity);

  const { fits } = await budgetOf(budget);
  const turns = [...new Set(opened.flatMap(({ symbols }) => symbols.map(({ turn }) => turn)))].sort(
    (a, b) => b - a,
  );
  const first = leastThat((at) => fits(`${skeletonText(upTo(turns[at]!))}\n`), turns.length - 1);
  if (first === undefined) throw new Failure(`${budget} tokens are too few for even one signature.`);
  return upTo(turns[first]!);
}
