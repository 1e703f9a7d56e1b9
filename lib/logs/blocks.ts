import type { Format, Line } from './line.ts';
import { RECORD, withoutTaskLabel } from './roles.ts';

/** A failure or a warning, with the lines that belong to it. */
export interface Block {
  /** Where its first line stands among all lines. */
  at: number;
  lines: Line[];
}

const MAX_LINES = 400;
/** How far a failed test's report may run on without indentation. */
const MAX_LOOSE_LINES = 25;

const CONTINUES =
  /^(?:Caused by\b|Traceback \(|During handling of|The above exception|[Ss]tack ?(?:back)?trace:|goroutine \d+ \[|(?:note|help|hint|DETAIL|HINT):|\s*\d* +\||[-+}\]]|@@ )/;
const EXCEPTION = /^[\w.$]*(?:Error|Exception|Throwable)\b/;

function indentOf(line: Line): number {
  return withoutTaskLabel(line.text).search(/\S/);
}

function continues(head: Line, previous: Line, line: Line, loose: number): boolean {
  const { role } = line;
  if (role === 'frame' || role === 'library' || role === 'detail') return true;
  if (role === 'heading' || role === 'pass' || role === 'noise' || line.under) return false;
  const text = withoutTaskLabel(line.text);
  const isDeeper = indentOf(line) > indentOf(head);
  if (role === 'summary' || role === 'tally' || role === 'verdict') return false;
  if (isDeeper || CONTINUES.test(text)) return true;
  if (RECORD.test(text) || role === 'routine' || role === 'warning') return false;
  // The exception that follows a record, or that ends a Python traceback.
  if (EXCEPTION.test(text) && (RECORD.test(previous.text) || /^\s/.test(withoutTaskLabel(previous.text)))) {
    return head.role === 'heading' || !EXCEPTION.test(withoutTaskLabel(head.text));
  }
  return head.role === 'heading' && loose < MAX_LOOSE_LINES;
}

/** A line of prose, such as `freed by thread T0 here:`, with a trace under it or under the next. */
function opensTrace(lines: readonly Line[], at: number): boolean {
  const [first, second, third] = lines.slice(at, at + 3).map(({ role }) => role);
  const isFrame = (role?: string): boolean => role === 'frame' || role === 'library';
  return first === 'plain' && (isFrame(second) || (second === 'plain' && isFrame(third)));
}

/** The index after the block that starts at `at`. */
function endOf(lines: readonly Line[], at: number, marks: NonNullable<Format['block']>[]): number {
  const head = lines[at]!;
  const until = marks.find(({ start }) => start.test(head.text))?.end;
  let last = at;
  let loose = 0;
  for (let next = at + 1; next < Math.min(lines.length, at + MAX_LINES); next++) {
    const line = lines[next]!;
    if (line.number !== head.number + next - at) break;
    if (line.role === 'blank') continue;
    if (
      until ? until.test(line.text) : !continues(head, lines[last]!, line, loose) && !opensTrace(lines, next)
    )
      break;
    if (indentOf(line) <= indentOf(head)) loose++;
    last = next;
  }
  return last + 1;
}

/** Linters name a file once, above the indented list of its problems. */
function linkToFiles(lines: readonly Line[]): void {
  let file: Line | undefined;
  for (const line of lines) {
    if (!/^\s/.test(line.text)) file = /^\S+\.\w{1,8}$/.test(line.text) ? line : undefined;
    else if (file && /^\s+\d+:\d+/.test(line.text)) line.under = file;
  }
}

export function findBlocks(lines: readonly Line[], formats: readonly Format[]): Block[] {
  const marks = formats.flatMap(({ block }) => block ?? []);
  linkToFiles(lines);
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length;) {
    const opens = /^(?:heading|error|warning|mention|detail)$/.test(lines[at]!.role);
    const end = opens ? endOf(lines, at, marks) : at + 1;
    if (opens) blocks.push({ at, lines: lines.slice(at, end) });
    at = end;
  }
  return blocks;
}
