import { redact } from '../repo/secrets.ts';
import { clip } from '../repo/text.ts';
import { isFailure, type Line } from './line.ts';

/** Below this a line is not worth its tokens, however many are left. */
const MIN_VALUE = 12;
/** A line is first taken short, with its rules of dashes trimmed, and in full only if there is room. */
const SHORT_CHARS = 220;
const LONG_CHARS = 2000;
const RULE = /([-=_.*⎯─])\1{9,}/g;
const LATE_TROUBLE = /\b(?:error|exception|fatal|panic|failed)\b/i;

function shortened(text: string, length: number): string {
  const trouble = text.length > length ? text.search(LATE_TROUBLE) : -1;
  if (trouble < length * 0.7) return clip(text, length);
  const start = clip(text, Math.floor(length * 0.3));
  return start + clip(text.slice(trouble), length - start.length);
}

function textOf({ text, repeats }: Line, length: number): string {
  const trimmed = length > SHORT_CHARS ? text : text.replace(RULE, '$1$1$1');
  return (
    shortened(redact(trimmed), length) + (repeats ? ` [×${repeats.count}, last at line ${repeats.last}]` : '')
  );
}

/** The chosen lines in their order, with a mark for each gap. */
class Excerpt {
  /** Indexes into the lines, ascending. */
  private readonly chosen: number[] = [];
  private readonly texts = new Map<number, string>();
  private bytes: number;

  constructor(
    private readonly lines: readonly Line[],
    private readonly totalLines: number,
    private readonly maxBytes: number,
  ) {
    this.bytes = Buffer.byteLength(this.gap(-1, lines.length));
  }

  get room(): number {
    return this.maxBytes - this.bytes;
  }

  has(at: number): boolean {
    return this.texts.has(at);
  }

  /** Takes the line, or a longer form of it, if it fits. */
  offer(at: number, text: string): boolean {
    const place = this.chosen.findLastIndex((each) => each < at) + 1;
    const [before, after] = [this.chosen[place - 1] ?? -1, this.chosen[place] ?? this.lines.length];
    const old = this.texts.get(at);
    const added = old === undefined ? `${this.gap(before, at)}${text}\n${this.gap(at, after)}` : text;
    const cost = Buffer.byteLength(added) - Buffer.byteLength(old ?? this.gap(before, after));
    if (cost > this.room) return false;
    if (old === undefined) this.chosen.splice(place, 0, at);
    this.texts.set(at, text);
    this.bytes += cost;
    return true;
  }

  render(): string {
    const parts = this.chosen.map(
      (at, turn) => `${this.gap(this.chosen[turn - 1] ?? -1, at)}${this.texts.get(at)}\n`,
    );
    return parts.join('') + this.gap(this.chosen.at(-1) ?? -1, this.lines.length);
  }

  /** What stands for the lines between two chosen ones: a mark, or the lines themselves if they are shorter. */
  private gap(before: number, after: number): string {
    const first = (this.lines[before]?.number ?? 0) + 1;
    const last = (this.lines[after]?.number ?? this.totalLines + 1) - 1;
    if (last < first) return '';
    const mark = `[… ${first === last ? first : `${first}-${last}`}]\n`;
    if (last - first > 5 || after - before - 2 !== last - first) return mark;
    const between = this.lines
      .slice(before + 1, after)
      .map(({ text }) => `${text}\n`)
      .join('');
    return between.length <= mark.length ? between : mark;
  }
}

/** The most valuable lines that fit. */
function choose(lines: readonly Line[], totalLines: number, maxBytes: number): Excerpt {
  const offers = lines.flatMap((line, at) => {
    const { value, text } = line;
    if (value < MIN_VALUE) return [];
    const size = text.replace(RULE, '').length;
    // Of two lines of like value, the shorter leaves room for a third.
    const worth = value * (1 - Math.min(size, SHORT_CHARS) / 1500);
    const longer = [
      ...(size > SHORT_CHARS
        ? [{ at, length: 2 * SHORT_CHARS, worth: worth * (isFailure(line) ? 0.9 : 0.6) }]
        : []),
      ...(size > 2 * SHORT_CHARS || size < text.length
        ? [{ at, length: LONG_CHARS, worth: worth * 0.5 }]
        : []),
    ];
    return [{ at, length: SHORT_CHARS, worth }, ...longer.filter((offer) => offer.worth >= MIN_VALUE)];
  });

  const excerpt = new Excerpt(lines, totalLines, maxBytes);
  const said = new Set<string>();
  const take = ({ at, length }: (typeof offers)[number]): void => {
    const line = lines[at]!;
    if (length > SHORT_CHARS ? !excerpt.has(at) : Math.min(line.text.length, length) > excerpt.room + 100)
      return;
    if (excerpt.offer(at, textOf(line, length))) said.add(line.text.trim());
  };
  // A line that was said before waits until all that is worth at least half as much has had its turn.
  const waiting: typeof offers = [];
  for (const offer of offers.sort((a, b) => b.worth - a.worth)) {
    while (waiting[0] && waiting[0].worth / 2 > offer.worth) take(waiting.shift()!);
    if (offer.length === SHORT_CHARS && said.has(lines[offer.at]!.text.trim())) waiting.push(offer);
    else take(offer);
  }
  waiting.filter(({ worth }) => worth / 2 >= MIN_VALUE).forEach(take);
  return excerpt;
}

function leftOut(excerpt: Excerpt, lines: readonly Line[], events: readonly Line[]): string {
  const shown = new Set(lines.filter((_, at) => excerpt.has(at)));
  const count = events.filter((line) => isFailure(line) && !shown.has(line)).length;
  return count > 0 ? `[also left out: ${count} more distinct error ${count === 1 ? 'line' : 'lines'}]\n` : '';
}

/** `events` are the first lines of the distinct events: those that do not fit are counted. */
export function excerptOf(
  lines: readonly Line[],
  events: readonly Line[],
  totalLines: number,
  maxBytes: number,
): string {
  const full = choose(lines, totalLines, maxBytes);
  const note = leftOut(full, lines, events);
  if (note.length <= full.room || maxBytes < note.length * 4)
    return full.render() + (note.length <= full.room ? note : '');
  // The count may grow by a digit or two.
  const excerpt = choose(lines, totalLines, maxBytes - note.length - 4);
  return excerpt.render() + leftOut(excerpt, lines, events);
}
