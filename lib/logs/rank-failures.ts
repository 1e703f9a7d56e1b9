import type { Block } from './blocks.ts';
import { groupBy, keyLines, type LogEvent } from './events.ts';
import { raise, type Line, type Role } from './line.ts';
import { LOCATION } from './roles.ts';

// The figures in this file were set with evals/logs.ts.
const SEVERITY: Partial<Record<Role, number>> = { heading: 86, error: 82, detail: 55, mention: 36, warning: 30 };
const FATAL = /\b(?:fatal|FATAL|CRITICAL|panic|PANIC)\b/;
const DIFFERENCE = /^\s*(?:E\s+)?[-+] ?\s*\S|^\s*\d* *\|.*(?:\^|-- )/;

function severityOf(block: Block): number {
  const [head] = block.lines as [Line];
  const own = SEVERITY[head.role]! + (head.role === 'error' && FATAL.test(head.text) ? 8 : 0);
  const hasCause = block.lines.some(({ role }) => role === 'error' || role === 'frame');
  if (head.role === 'mention' && LOCATION.test(head.text)) return 62;
  return hasCause ? Math.max(own, 42) : own;
}

/** For each line, how many lines with text lie between it and the nearest that says what happened. */
function distances(block: Block): number[] {
  const keys = new Set(keyLines(block));
  const sweep = (lines: Line[]): number[] => {
    let distance = Infinity;
    return lines.map((line) => (distance = keys.has(line) ? 0 : distance + (line.role === 'blank' ? 0 : 1)));
  };
  const toNext = sweep(block.lines.toReversed()).reverse();
  return sweep(block.lines).map((distance, at) => Math.min(distance, toNext[at]! + 1));
}

/** Each line's share of its block's value. */
function sharesOf(block: Block): number[] {
  const near = distances(block);
  let keys = 0;
  let places = 0;
  return block.lines.map(({ role, text }, at) => {
    if (role === 'blank' || role === 'noise') return 0;
    if (role === 'error' || role === 'detail') return Math.max(0.5, 0.97 - 0.04 * keys++);
    // Only the frame in which it happened is of use from other people's code.
    if (role === 'library' || block.lines[at - 1]?.text.includes('site-packages')) return near[at]! <= 1 ? 0.4 : 0.1;
    if (role === 'frame' || LOCATION.test(text)) return Math.max(0.45, 0.88 - 0.1 * places++);
    if (!/[\p{L}\d]/u.test(text)) return 0.33;
    return (DIFFERENCE.test(text) ? 0.5 : 0.36) + 0.42 * 0.85 ** near[at]!;
  });
}

/** Unindented neighbours often hold the cause, with no word of trouble in them. */
function rankNeighbours({ at, lines: own }: Block, lines: readonly Line[], value: number, isRare: (line: Line) => boolean): void {
  for (const [start, step] of [[at - 1, -1], [at + own.length, 1]] as const) {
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

/**
 * Values the lines of each event. Each further event of a kind is worth less, and its body less than its first
 * line, so that many failures come out as a few in full and the names of the rest.
 */
export function rankFailures(
  events: readonly LogEvent[],
  lines: readonly Line[],
  isRare: (line: Line) => boolean,
): void {
  const lastFailure = lines.findLast(({ role }) => role === 'verdict' || role === 'summary')?.number;
  const rated = events.map((event) => {
    const [head] = event.shown.lines as [Line];
    const distance = Math.abs((lastFailure ?? 0) - event.blocks.at(-1)!.lines[0]!.number);
    const nearness = lastFailure ? 0.7 + 0.3 * Math.exp(-distance / 600) : 1;
    return { event, head, value: severityOf(event.shown) * head.weight * nearness };
  });

  // Within a tenth of the scale the earlier event goes first: it is often the cause of the later ones.
  rated.sort((a, b) => Math.round(b.value / 10) - Math.round(a.value / 10));
  const families = groupBy(rated, ({ event }) => event.family);
  const turns = new Map([...families.values()].flatMap((members) => members.map((each, turn) => [each, turn])));
  let bodies = 0;
  for (const each of rated) {
    const { event, head, value } = each;
    const turn = turns.get(each)!;
    const isFailure = severityOf(event.shown) > 50;
    const floor = isFailure ? (head.role === 'heading' ? 0.62 : 0.45) : 0.2;
    const headValue = value * (floor + (1 - floor) * 0.75 ** turn);
    const crowding = 0.6 + 0.4 * 0.85 ** (turn === 0 && event.shown.lines.length > 1 ? bodies++ : bodies);
    const bodyValue = value * crowding * (0.3 + 0.7 * 0.7 ** turn);
    sharesOf(event.shown).forEach((share, at) => raise(event.shown.lines[at]!, at === 0 ? headValue : bodyValue * share));
    if (isFailure) rankNeighbours(event.shown, lines, bodyValue, isRare);
  }
}
