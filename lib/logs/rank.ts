import { findBlocks } from './blocks.ts';
import { foldBlocks, groupBy, type LogEvent } from './events.ts';
import { isFailure, raise, type Format, type Line, type Repeats } from './line.ts';
import { rankFailures } from './rank-failures.ts';
import { LOCATION } from './roles.ts';
import { shapeOf } from './template.ts';

// The figures in this file were set with evals/logs.ts.
/** A kind of line that occurs more often than this is routine. */
const RARE = 3;
const COMMON = 20;
const ROUTINE_KINDS = 3;
const MAX_ROUTINE_TEMPLATES = 5000;
const MAX_LEAD_UP_LINES = 3000;
/** In a log with so few unusual lines, each of them is news. */
const MAX_UNUSUAL = 25;

type Kinds = Map<number, Repeats & { lines: Line[] }>;

function kindsOf(lines: readonly Line[], dropped: Map<number, Repeats>): Kinds {
  const kinds: Kinds = new Map();
  for (const [template, members] of groupBy(lines, (line) => line.template)) {
    const { count = 0, last = 0 } = dropped.get(template) ?? {};
    kinds.set(template, {
      lines: members,
      count: count + members.length,
      last: Math.max(last, members.at(-1)!.number),
    });
  }
  return kinds;
}

/** The exit status and the runner's counts: the last ones first, and each wording once. */
function rankOutcomes(lines: readonly Line[], failed: boolean): void {
  const starts = { verdict: 96, summary: 98, tally: failed ? 34 : 90 };
  const said = new Set<string>();
  for (const line of lines.toReversed()) {
    const { role, text } = line;
    if ((role !== 'verdict' && role !== 'summary' && role !== 'tally') || said.has(text)) continue;
    said.add(text);
    raise(line, starts[role] * line.weight);
    starts[role] = Math.max(starts[role] * 0.87, role === 'tally' ? 0 : 40);
  }
}

/** What was printed just before `end`, worth less with each character that lies between. */
function rankLeadUp(
  lines: readonly Line[],
  end: number,
  { value, halfLife }: { value: number; halfLife: number },
  isNews: (line: Line) => boolean,
): void {
  const turns = new Map<number, number>();
  for (let at = end, chars = 0; at >= Math.max(0, end - MAX_LEAD_UP_LINES) && chars < halfLife * 3; at--) {
    const line = lines[at]!;
    if (!isNews(line)) continue;
    // A list of bare paths has no shape, and each of them counts.
    const shape = shapeOf(line.text) || line.template;
    const turn = turns.get(shape) ?? 0;
    turns.set(shape, turn + 1);
    const share = /[\p{L}\d]/u.test(line.text) ? (LOCATION.test(line.text) ? 1.1 : 1) : 0.5;
    raise(line, value * share * line.weight * 0.5 ** (chars / halfLife) * 0.78 ** turn);
    if (turn <= RARE) chars += Math.min(line.text.length, 200);
  }
}

/** A service log's commonest records, once each with a count, and the few lines that are unlike the rest. */
function rankRoutine(kinds: Kinds): void {
  const ordinary = [...kinds.values()].filter(({ lines: [line] }) => /^(?:routine|plain)$/.test(line!.role));
  if (ordinary.length > MAX_ROUTINE_TEMPLATES) return;
  const shapes = [...groupBy(ordinary, ({ lines: [line] }) => shapeOf(line!.text)).values()].map((group) => ({
    line: group[0]!.lines[0]!,
    count: group.reduce((sum, { count }) => sum + count, 0),
    last: Math.max(...group.map(({ last }) => last)),
  }));
  const unusual = shapes.filter(({ count }) => count <= RARE);
  const common = shapes.filter(({ count, line }) => count >= COMMON && /^\S.*\p{L}/u.test(line.text));
  if (unusual.length > MAX_UNUSUAL) return;
  for (const { line } of unusual) raise(line, 20 * line.weight);
  for (const { line, ...repeats } of common.sort((a, b) => b.count - a.count).slice(0, ROUTINE_KINDS)) {
    raise(line, 16);
    line.repeats = repeats;
  }
}

function isOutcome({ role }: Line): boolean {
  return role === 'verdict' || role === 'summary';
}

function foldedLines(events: readonly LogEvent[]): Set<Line> {
  return new Set(
    events.flatMap(({ shown, blocks }) => blocks.flatMap((block) => (block === shown ? [] : block.lines))),
  );
}

/** What a runner prints under every passed test, such as its duration. */
function routineOfPasses(lines: readonly Line[], kinds: Kinds): Set<Line> {
  let isUnderPass = false;
  return new Set(
    lines.filter(({ role, text, template }) => {
      if (role !== 'plain' || !/^\s/.test(text)) isUnderPass = role === 'pass';
      return isUnderPass && role === 'plain' && kinds.get(template)!.count >= COMMON;
    }),
  );
}

/** Gives each line its value, and returns the first line of each distinct event. */
export function rankLines(
  lines: readonly Line[],
  dropped: Map<number, Repeats>,
  formats: readonly Format[],
): Line[] {
  for (const format of formats) format.focus?.(lines);
  const kinds = kindsOf(lines, dropped);
  const events = foldBlocks(findBlocks(lines, formats), dropped);
  const folded = foldedLines(events);
  const ofPasses = routineOfPasses(lines, kinds);
  const isRare = (line: Line): boolean => kinds.get(line.template)!.count <= RARE;
  const isNews = (line: Line): boolean =>
    !folded.has(line) &&
    !ofPasses.has(line) &&
    !/^(?:blank|noise|pass|library)$/.test(line.role) &&
    (line.role !== 'routine' || isRare(line));

  const ends = lines.flatMap((line, at) => (isOutcome(line) ? at : []));
  // Where a format has told the failing part from the rest, its last failure ends it.
  const isFocused = lines.some(({ weight }) => weight < 1);
  const end = lines.findLastIndex(
    (line) => line.weight === 1 && (isFocused ? isFailure(line) : isOutcome(line)),
  );
  rankFailures(events, lines, lines[end], (line) => isNews(line) && isRare(line));
  rankOutcomes(lines, end >= 0);
  rankRoutine(kinds);
  for (const at of ends.slice(-6)) rankLeadUp(lines, at, { value: 46, halfLife: 500 }, isNews);
  if (end >= 0) rankLeadUp(lines, end, { value: 58, halfLife: 2500 }, isNews);
  const tail = end >= 0 ? 24 : lines.some(isFailure) ? 40 : 50;
  rankLeadUp(lines, lines.length - 1, { value: tail, halfLife: 400 }, isNews);

  // However dull, the two ends show what ran and how far it got.
  const isText = ({ role }: Line): boolean => role !== 'blank';
  for (const line of [lines.find(isText), lines.findLast(isText)]) {
    if (line && !folded.has(line)) raise(line, 18 * line.weight);
  }
  for (const line of folded) line.value = 0;
  for (const { under, value } of lines) if (under) raise(under, value * 1.2);
  return events.map(({ shown }) => shown.lines[0]!);
}
