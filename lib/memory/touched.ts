import { isAbsolute } from 'node:path';
import { activityOf, pathNamer } from '../host/activity.ts';
import type { LineRange, Situation } from '../host/intervention.ts';
import { countOf, fieldsOf, listOf, stringOf, type Step, type StepOf } from '../host/transcript.ts';
import { redact } from '../repo/secrets.ts';
import { hiddenPaths } from '../repo/tree.ts';
import { definitionAround, definitionsIn } from './definitions.ts';
import type { TouchedFile } from './memories.ts';

/** A path's name in the repository, or undefined for a file that may not be mentioned. */
export type FileNamer = (path: string, cwd: string) => string | undefined;

export function fileNamer({ repo, env }: Pick<Situation, 'repo' | 'env'>): FileNamer {
  const nameOf = pathNamer(env);
  let isHidden: ((path: string) => boolean) | undefined;
  return (path, cwd) => {
    const name = nameOf(path, cwd);
    isHidden ??= hiddenPaths(repo, env);
    return !name || isAbsolute(name) || /^[$~]|\*/.test(path) || isHidden(name) ? undefined : redact(name);
  };
}

export interface Exchange {
  call: StepOf<'call'>;
  result: StepOf<'result'>;
}

/** The calls that were answered, in the order of their answers. */
export function exchangesOf(steps: readonly Step[]): Exchange[] {
  const calls = new Map(steps.flatMap((step) => (step.kind === 'call' ? [[step.id, step]] : [])));
  return steps.flatMap((result) => {
    const call = result.kind === 'result' && calls.get(result.id);
    return call ? { call, result } : [];
  });
}

const MAX_SYMBOLS = 8;
const NEAR_LINES = 10;

function merged(ranges: readonly LineRange[]): LineRange[] {
  const joined: LineRange[] = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && start <= last[1] + NEAR_LINES) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

/** The lines that an edit changed, with the ranges of earlier edits moved to where they now are. */
function changeOf(
  { call, result }: Exchange,
  earlier: readonly LineRange[],
): Required<Omit<TouchedFile, 'path'>> {
  const { structuredPatch, originalFile } = fieldsOf(result.response);
  const original = stringOf(originalFile).split('\n');
  const hunks = listOf(structuredPatch).map(({ oldStart, oldLines, newStart, newLines, lines }) => {
    const isChange = Array.isArray(lines) ? lines.map((line) => /^[+-]/.test(String(line))) : [];
    const [before, after] = [
      Math.max(0, isChange.indexOf(true)),
      isChange.length - 1 - isChange.lastIndexOf(true),
    ];
    const start = countOf(newStart) + before;
    const range: LineRange = [start, Math.max(start, countOf(newStart) + countOf(newLines) - 1 - after)];
    return { range, oldLine: countOf(oldStart) + before, growth: countOf(newLines) - countOf(oldLines) };
  });
  const moved = (line: number): number =>
    hunks.reduce(
      (now, { oldLine, growth }) => (oldLine < line ? Math.max(oldLine, now + growth) : now),
      line,
    );
  const written = stringOf(call.input.new_string ?? call.input.content);
  const kept =
    call.tool === 'Write' ? [] : earlier.map(([start, end]): LineRange => [moved(start), moved(end)]);
  return {
    lines: [...kept, ...hunks.map(({ range }) => range)],
    symbols: [
      ...hunks.flatMap(({ oldLine }) => definitionAround(original, oldLine) ?? []),
      ...definitionsIn(written),
    ],
  };
}

/** The files that were read and changed, the most recent first. */
export function touchedIn(
  exchanges: readonly Exchange[],
  nameOf: FileNamer,
): Record<'read' | 'changed', TouchedFile[]> {
  const [read, changed] = [new Map<string, TouchedFile>(), new Map<string, TouchedFile>()];
  for (const exchange of exchanges.filter(({ result }) => !result.failed)) {
    const { action, paths, lines } = activityOf(exchange.call);
    if (action !== 'read' && action !== 'edit') continue;
    const files = action === 'edit' ? changed : read;
    for (const path of paths.flatMap((each) => nameOf(each, exchange.call.cwd) ?? [])) {
      const known = files.get(path);
      const found =
        action === 'edit'
          ? changeOf(exchange, known?.lines ?? [])
          : {
              lines: [],
              symbols: lines ? definitionsIn(exchange.result.text.replace(/^ *\d+[\t→]/gm, '')) : [],
            };
      const symbols = [...new Set([...found.symbols, ...(known?.symbols ?? [])])]
        .slice(0, MAX_SYMBOLS)
        .map(redact);
      files.delete(path);
      files.set(path, {
        path,
        ...(found.lines.length > 0 && { lines: merged(found.lines) }),
        ...(symbols.length > 0 && { symbols }),
      });
    }
  }
  return { read: [...read.values()].reverse(), changed: [...changed.values()].reverse() };
}
