import { splitLines } from '../../lib/repo/text.ts';

const MARK = /(?:(?:\/\/|#) … |^\s*\[)lines? (\d+)(?:-(\d+))?(?: omitted\])?$/;

/** Walks a squeezed text beside its original, and gives the numbers of the lines that are neither kept nor marked. */
export function unmarkedLines(original: string, squeezed: string): number[] {
  const wanted = splitLines(original).flatMap((line, at) =>
    line.trim() ? { number: at + 1, line: line.trim() } : [],
  );
  let next = 0;
  for (const row of splitLines(squeezed).filter((line) => line.trim())) {
    const [, start, end = start] = MARK.exec(row) ?? [];
    if (row.trim() === wanted[next]?.line) next++;
    else if (Number(start) === wanted[next]?.number)
      while ((wanted[next]?.number ?? Infinity) <= Number(end)) next++;
    else break;
  }
  return wanted.slice(next).map(({ number }) => number);
}
