import type { Repeats } from './line.ts';
import { shapeOf, templateOf } from './template.ts';

export interface RawLine {
  number: number;
  text: string;
  template: number;
}

export interface Sifted {
  lines: RawLine[];
  totalLines: number;
  /** The lines that were let through, by template. */
  dropped: Map<number, Repeats>;
}

export type Alarm = 'failure' | 'warning' | 'none';

/** `count` and `last` are of the lines that were dropped. */
type Kind = Repeats & { seen: number };

const NEWLINE = 0x0a;
const WINDOW_BYTES = 2 * 1024 * 1024;
const TAIL_LINES = 8000;
const MAX_TEMPLATES = 50_000;
/** Beyond this many, failures that differ only in names and values are counted with the first of them. */
const MAX_VARIANTS = 100;
/** Of a longer line only both ends are read. */
const LINE_BYTES = 8192;
export const CUT = ' […] ';
/** The same message can stand above different traces, so more than its first occurrence is kept. */
const OCCURRENCES = 2;
const AROUND = { before: 12, after: 50 };

/** What may be kept for each reason, so that no flood of one kind crowds out another. */
const ALLOWANCE = { failure: 6e5, context: 1e6, warning: 2e5, none: 3e5 };
/** What a kept line costs in memory besides its text. */
const LINE_OVERHEAD = 100;

function decode(bytes: Buffer, start: number, end: number): string {
  if (end - start <= LINE_BYTES) return bytes.toString('utf8', start, end);
  const half = LINE_BYTES / 2;
  return `${bytes.toString('utf8', start, start + half)}${CUT}${bytes.toString('utf8', end - half, end)}`;
}

/**
 * Cuts a stream of any size down to what fits in memory: the end in full and, from the rest, the first lines of
 * each kind and the surroundings of each new failure. What it drops it counts.
 */
export class Sieve {
  private readonly window = Buffer.allocUnsafe(WINDOW_BYTES);
  private filled = 0;
  private readonly kept: RawLine[] = [];
  private readonly kinds = new Map<number, Kind>();
  private readonly shapes = new Map<number, { first: Kind; variants: number }>();
  private readonly allowance = { ...ALLOWANCE };
  private number = 0;
  private keepUntil = 0;

  constructor(private readonly alarmOf: (text: string) => Alarm) {}

  push(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length;) {
      const part = bytes.subarray(at, at + WINDOW_BYTES - this.filled);
      this.window.set(part, this.filled);
      this.filled += part.length;
      at += part.length;
      if (this.filled === WINDOW_BYTES) this.makeRoom();
    }
  }

  finish(): Sifted {
    const bytes = this.window.subarray(0, this.filled);
    let tail = bytes.length;
    for (let lines = 0; lines < TAIL_LINES && tail > 0; lines++) {
      tail = tail > 1 ? bytes.lastIndexOf(NEWLINE, tail - 2) + 1 : 0;
    }
    this.sift(bytes.subarray(0, tail));
    this.keepUntil = Infinity;
    this.sift(bytes.subarray(tail));
    const dropped = new Map([...this.kinds].filter(([, { count }]) => count > 0));
    return { lines: this.kept, totalLines: this.number, dropped };
  }

  private makeRoom(): void {
    const half = WINDOW_BYTES / 2;
    const end = this.window.lastIndexOf(NEWLINE, half) + 1;
    this.sift(this.window.subarray(0, end));
    // With no line end in sight, the middle of the line goes.
    const [to, from] = end > 0 ? [0, end] : [LINE_BYTES, half - LINE_BYTES];
    this.window.copyWithin(to, from);
    this.filled -= from - to;
  }

  private sift(bytes: Buffer): void {
    for (let start = 0, end; start < bytes.length; start = end + 1) {
      end = bytes.indexOf(NEWLINE, start);
      if (end < 0) end = bytes.length;
      const template = templateOf(bytes, start, Math.min(end, start + LINE_BYTES));
      const number = ++this.number;
      let kind = this.kinds.get(template);
      if (!kind && this.kinds.size < MAX_TEMPLATES) {
        this.kinds.set(template, (kind = { seen: 0, count: 0, last: 0 }));
      }
      const isNew = (!kind || ++kind.seen <= OCCURRENCES) && this.allowance.failure > 0;
      const text = isNew || number <= this.keepUntil ? decode(bytes, start, end) : undefined;
      let alarm = isNew && this.keepUntil !== Infinity ? this.alarmOf(text!) : undefined;
      const first = alarm === 'failure' && this.firstOfMany(text!, kind);
      if (first) [kind, alarm] = [first, undefined];
      if (text !== undefined && this.admits(text, alarm, bytes, start)) {
        this.kept.push({ number, text, template });
      } else if (kind) {
        kind.count++;
        kind.last = number;
      }
    }
  }

  /** The kind that stands for this failure, when too many like it have been kept. */
  private firstOfMany(text: string, kind: Kind | undefined): Kind | undefined {
    const key = shapeOf(text);
    const shape = this.shapes.get(key);
    if (!shape) this.shapes.set(key, { first: kind ?? { seen: 0, count: 0, last: 0 }, variants: 1 });
    return shape && ++shape.variants > MAX_VARIANTS ? shape.first : undefined;
  }

  private admits(text: string, alarm: Alarm | undefined, bytes: Buffer, start: number): boolean {
    if (this.keepUntil === Infinity) return true;
    if (alarm === 'failure' && this.allowance.context > 0) {
      this.keepUntil = this.number + AROUND.after;
      this.recall(bytes, start);
    }
    const spend = (reason: keyof typeof ALLOWANCE): boolean =>
      (this.allowance[reason] -= text.length + LINE_OVERHEAD) > 0;
    return (this.number <= this.keepUntil && spend('context')) || (alarm !== undefined && spend(alarm));
  }

  /** Takes back the lines just before `start`, which were dropped before they turned out to matter. */
  private recall(bytes: Buffer, start: number): void {
    const first = Math.max(this.number - AROUND.before, (this.kept.at(-1)?.number ?? 0) + 1);
    const lines: RawLine[] = [];
    for (let number = this.number - 1, end = start - 1; number >= first && end > 0; number--) {
      const from = bytes.lastIndexOf(NEWLINE, end - 1) + 1;
      const template = templateOf(bytes, from, Math.min(end, from + LINE_BYTES));
      const text = decode(bytes, from, end);
      const kind = this.kinds.get(template);
      if (kind) kind.count--;
      this.allowance.context -= text.length + LINE_OVERHEAD;
      lines.unshift({ number, text, template });
      end = from - 1;
    }
    this.kept.push(...lines);
  }
}
