import type { LineRange } from '../../host/intervention.ts';
import type { Counts } from '../settle.ts';

/** How much of what was left out the agent would have gone back for. */
export type Scenario = 'low' | 'expected' | 'high';

/** Agents that edit a file after reading it do so in regions of about this size. */
const REGION_LINES = 100;
/** The line number and tab that Read puts before each line. */
const NUMBER_CHARS = 5;

/** A result that was shortened, and the reads that the recorded agent would have needed on top of its own. */
export class LeftOut {
  private readonly seen: LineRange[];
  private readonly regions: number[] = [];
  private readonly lines: string[];
  /** Whether the transcript tells which part of the file the agent wanted. */
  private isWantKnown = false;

  /** `file` is the text of a file that the agent asked to read; other output has none. */
  constructor(
    private readonly baselineChars: number,
    shown: readonly LineRange[],
    private readonly file?: string,
  ) {
    this.seen = [...shown];
    this.lines = file?.split('\n') ?? [];
  }

  private charsOf([start, end]: LineRange): number {
    return this.lines.slice(start - 1, end).reduce((sum, line) => sum + line.length + 1 + NUMBER_CHARS, 0);
  }

  /** A read that the agent made anyway. */
  read(lines: LineRange): void {
    this.isWantKnown = true;
    this.seen.push(lines);
  }

  /** The agent changed this text, so it had to see it. Text that the file lacked is the agent's own. */
  edited(text: string): void {
    const at = text ? (this.file?.indexOf(text) ?? -1) : -1;
    if (at < 0) return;
    this.isWantKnown = true;
    const start = this.file!.slice(0, at).split('\n').length;
    const end = start + text.trimEnd().split('\n').length - 1;
    if (this.seen.some(([first, last]) => first <= start && end <= last)) return;
    const margin = Math.max(0, Math.ceil((REGION_LINES - (end - start + 1)) / 2));
    const region: LineRange = [Math.max(1, start - margin), end + margin];
    this.seen.push(region);
    this.regions.push(this.charsOf(region));
  }

  /** The agent replaced the whole file, so it had to see all of it. */
  overwritten(): void {
    if (this.seen.some(([first, last]) => first === 1 && last === Infinity)) return;
    this.seen.push([1, Infinity]);
    this.regions.push(this.baselineChars);
  }

  charge(scenario: Scenario): Pick<Counts, 'followUpChars' | 'extraTurns'> {
    const reads = [...this.regions];
    // The agent opened the file for a reason, and nothing shows that the outline served it.
    if (scenario !== 'high' && reads.length === 0 && this.file && !this.isWantKnown)
      reads.push(this.charsOf([1, Infinity]) * Math.min(1, REGION_LINES / this.lines.length));
    const followUpChars = Math.round(reads.reduce((sum, chars) => sum + chars, 0));
    if (scenario !== 'low') return { followUpChars, extraTurns: reads.length };
    return {
      followUpChars: Math.max(followUpChars, this.baselineChars),
      extraTurns: Math.max(1, reads.length),
    };
  }
}
