import type { Block } from './blocks.ts';
import { groupBy, keyLines, type LogEvent } from './events.ts';
import { raise, type Line, type Role } from './line.ts';
import { LOCATION, OTHER_CODE, RECORD } from './roles.ts';

// The figures in this file were set with evals/logs.ts.
const SEVERITY: Partial<Record<Role, number>> = {
  heading: 86,
  error: 82,
  detail: 55,
  mention: 36,
  warning: 30,
};
const FATAL = /\b(?:fatal|FATAL|CRITICAL|panic|PANIC)\b/;
const DIFFERENCE = /^\s*(?:E\s+)?[-+] ?\s*\S|^\s*\d* *\|.*(?:\^|-- )/;

function severityOf(block: Block): number {
  const [head] = block.lines as [Line];
  const own = SEVERITY[head.role]! + (head.role === 'error' && FATAL.test(head.text) ? 8 : 0);
  const hasCause = block.lines.some(({ role }) => role === 'error' || role === 'frame');
  if (head.role === 'mention' && LOCATION.test(head.text)) return 62;
  return hasCause ? Math.max(own, 42) : own;
}

/** For each line, how many lines with text lie between it and the nearest ones that say what happened. */
function distances(block: Block): { above: number; below: number }[] {
  const keys = new Set(keyLines(block));
  const sweep = (lines: Line[]): number[] => {
    let distance = Infinity;
    return lines.map((line) => (distance = keys.has(line) ? 0 : distance + (line.role === 'blank' ? 0 : 1)));
  };
  const toNext = sweep(block.lines.toReversed()).reverse();
  return sweep(block.lines).map((distance, at) => ({ above: distance, below: toNext[at]! }));
}

/** Each line's share of its block's value. */
function sharesOf(block: Block): number[] {
  const all = distances(block);
  const near = all.map(({ above, below }) => Math.min(above, below + 1));
  let keys = 0;
  let places = 0;
  return block.lines.map(({ role, text }, at) => {
    if (role === 'blank' || role === 'noise') return 0;
    if (role === 'detail' && text.startsWith('>')) return 0.76;
    if (role === 'error' || role === 'detail') return Math.max(0.5, 0.99 - 0.035 * keys++);
    // Only the frame in which it happened is of use from other people's code.
    if (role === 'library' || block.lines[at - 1]?.text.includes('site-packages'))
      return near[at]! <= 1 ? 0.4 : 0.1;
    if (LOCATION.test(text) && OTHER_CODE.test(text)) return 0.3;
    // Python prints the innermost frame last.
    if (role === 'frame' && text.includes('File "')) return Math.max(0.45, 0.93 - 0.04 * all[at]!.below);
    if (role === 'frame' || LOCATION.test(text)) return Math.max(0.45, 0.88 - 0.1 * places++);
    if (!/[\p{L}\d]/u.test(text)) return 0.33;
    return DIFFERENCE.test(text) ? 0.55 + 0.37 * 0.92 ** near[at]! : 0.36 + 0.42 * 0.85 ** near[at]!;
  });
}

/** Unindented neighbours often hold the cause, with no word of trouble in them. */
function rankNeighbours(
  { at, lines: own }: Block,
  lines: readonly Line[],
  value: number,
  isRare: (line: Line) => boolean,
): void {
  for (const [start, step] of [
    [at - 1, -1],
    [at + own.length, 1],
  ] as const) {
    let share = 0.6;
    for (let next = start; share > 0.25 && Math.abs(next - start) < 12; next += step) {
      const line = lines[next];
      if (!line || /^(?:pass|noise|routine|heading|warning)$/.test(line.role)) break;
      if (line.role === 'blank') continue;
      if (isRare(line)) raise(line, value * share);
      share *= 0.82;
    }
  }
}

function isLoggedError({ role, text }: Line): boolean {
  return role === 'error' && RECORD.test(text) && !FATAL.test(text) && !/^(?:\[ERROR\]|ERROR:)/.test(text);
}

interface Rated {
  event: LogEvent;
  value: number;
  /** How many of its family come before it. */
  turn: number;
}

const FILE = /[\w@./\\-]{1,200}\.[A-Za-z]{1,5}(?=[:(\s]|$)/;

/** In a family the first event leads, as it often causes the rest; then the first of each other file. */
function rateFamily(members: readonly LogEvent[], end: number | undefined): Rated[] {
  const headOf = ({ shown }: LogEvent): Line => shown.lines[0]!;
  const distance = members.reduce(
    (least, { blocks }) => Math.min(least, Math.abs((end ?? 0) - blocks.at(-1)!.lines[0]!.number)),
    Infinity,
  );
  const nearness = end ? 0.7 + 0.3 * Math.exp(-distance / 600) : 1;
  const byFile = groupBy(
    members,
    (event) => FILE.exec((headOf(event).under ?? headOf(event)).text.slice(0, 300))?.[0],
  );
  return [...byFile.values()]
    .flatMap((events) => events.map((event, place) => ({ event, place })))
    .sort((a, b) => headOf(b.event).weight - headOf(a.event).weight || a.place - b.place)
    .map(({ event }, turn) => ({
      event,
      turn,
      value: severityOf(event.shown) * headOf(event).weight * nearness,
    }));
}

/**
 * Values the lines of each event. Each further event of a family is worth less, and its body less than its first
 * line, so that many failures come out as a few in full and the names of the rest.
 */
export function rankFailures(
  events: readonly LogEvent[],
  lines: readonly Line[],
  end: Line | undefined,
  isRare: (line: Line) => boolean,
): void {
  const lastTest = events.findLast(
    ({ shown }) => shown.lines[0]!.role === 'heading' && shown.lines[0]!.weight === 1,
  );
  // Tests that pass log errors too, so where one has failed, a record before it counts for less.
  const isAside = ({ shown }: LogEvent): boolean =>
    shown.at < (lastTest?.shown.at ?? 0) && isLoggedError(shown.lines[0]!);
  const rated = [...groupBy(events, ({ family }) => family).values()]
    .flatMap((members) => rateFamily(members, end?.number))
    .map((each) => (isAside(each.event) ? { ...each, value: each.value * 0.72 } : each))
    .sort((a, b) => Math.round(b.value / 10) - Math.round(a.value / 10));
  let bodies = 0;
  for (const {
    event: { shown },
    value,
    turn,
  } of rated) {
    const isFailure = severityOf(shown) > 50;
    const floor = isFailure ? (shown.lines[0]!.role === 'heading' ? 0.6 : 0.45) : 0.2;
    const headValue = value * (floor + (1 - floor) * 0.7 ** turn - Math.min(turn, 100) / 1000);
    const crowding = 0.6 + 0.4 * 0.85 ** (turn === 0 && shown.lines.length > 1 ? bodies++ : bodies);
    const bodyValue = value * crowding * (0.3 + 0.7 * 0.7 ** turn);
    sharesOf(shown).forEach((share, at) => raise(shown.lines[at]!, at === 0 ? headValue : bodyValue * share));
    if (isFailure) rankNeighbours(shown, lines, bodyValue, isRare);
  }
}
