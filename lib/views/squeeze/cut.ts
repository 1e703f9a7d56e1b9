import type { LineRange } from '../../host/intervention.ts';
import { rangeText } from '../listing.ts';

/** Whole lines that can go. */
export interface Cut {
  lines: LineRange;
  /** What must stand in their place for the code around them to parse, as Python's `...` in an empty block. */
  filler?: string;
}

/** In the order in which they are given up. */
export const STAGES = ['body', 'comment', 'statement', 'definition'] as const;

/** Cuts that are made together, such as the statements of one function. */
export interface Omission {
  stage: (typeof STAGES)[number];
  cuts: Cut[];
  /** The lines whose words tell how relevant it is. */
  about: LineRange;
  name?: string;
}

export interface Layout {
  lines: string[];
  omissions: Omission[];
  /** Lines that end inside a string, where blanks are content. */
  verbatim: Set<number>;
  mark(lines: string): string;
}

/** Runs of cuts with only blank lines between them. A cut inside another counts for nothing. */
function runsOf(cuts: readonly Cut[], lines: readonly string[]): (Cut & { indentOf: number })[] {
  const runs: (Cut & { indentOf: number })[] = [];
  for (const {
    lines: [start, end],
    filler,
  } of cuts.toSorted((a, b) => a.lines[0] - b.lines[0] || b.lines[1] - a.lines[1])) {
    const last = runs.at(-1);
    if (last && end <= last.lines[1]) continue;
    let next = (last?.lines[1] ?? 0) + 1;
    while (next < start && !lines[next - 1]!.trim()) next++;
    if (!last || next < start) runs.push({ lines: [start, end], filler, indentOf: start });
    else
      Object.assign(
        last,
        { lines: [last.lines[0], end] },
        filler && !last.filler && { filler, indentOf: start },
      );
  }
  return runs;
}

/** The text without padding, and with a mark for each run of lines that is left out. */
export function render({ lines, verbatim, mark }: Layout, omissions: readonly Omission[]): string {
  const runs = new Map(
    runsOf(
      omissions.flatMap(({ cuts }) => cuts),
      lines,
    ).map((run) => [run.lines[0], run]),
  );
  const kept: string[] = [];
  for (let number = 1; number <= lines.length; number++) {
    const line = lines[number - 1]!;
    const run = runs.get(number);
    if (run) {
      const indent = /^\s*/.exec(lines[run.indentOf - 1]!)![0];
      const label = `${run.lines[0] < run.lines[1] ? 'lines' : 'line'} ${rangeText(...run.lines)}`;
      kept.push(`${indent}${run.filler ? `${run.filler} ` : ''}${mark(label)}`);
      number = run.lines[1];
    } else if (verbatim.has(number)) kept.push(line);
    // A blank line can be what ends a continued one.
    else if (line.trim() || kept.at(-1)?.endsWith('\\')) kept.push(line.trimEnd());
  }
  return `${kept.join('\n')}\n`;
}
