/**
 * What a line is for. The first that fits counts:
 * `noise` and `pass` explain nothing; `verdict` is an exit status; `summary` counts failures and `tally` only
 * successes; `heading` names a failed test; `library` and `frame` are stack frames of other code and of the project;
 * `detail` explains an error; `routine` is a record below warning level; `mention` merely has a word of trouble.
 */
export const ROLES = [
  'noise',
  'pass',
  'verdict',
  'summary',
  'tally',
  'heading',
  'library',
  'frame',
  'routine',
  'detail',
  'warning',
  'error',
  'mention',
] as const;

export type Role = (typeof ROLES)[number] | 'plain' | 'blank';

export interface Line {
  /** In the full text, from 1. */
  number: number;
  /** Without time stamp, colours and redraws. */
  text: string;
  role: Role;
  /** The same for lines that differ only in numbers and ids. */
  template: number;
  /** How much its part of the log matters, from 0 to 1. */
  weight: number;
  /** How much it is worth showing, from 0 to about 100. */
  value: number;
  /** Set on a line that stands for others like it. */
  repeats?: Repeats;
  /** A line above without which this one makes no sense, such as the name of its file. */
  under?: Line;
}

export interface Repeats {
  count: number;
  /** The number of the last of them. */
  last: number;
}

/** What is known about one tool's output. No log is detected as a format, so each pattern must be specific. */
export interface Format {
  roles?: Partial<Record<(typeof ROLES)[number], RegExp>>;
  /** A failure block that runs from one mark to the next, however it is indented. */
  block?: { start: RegExp; end: RegExp };
  /** Takes the tool's wrapping off a line. */
  unwrap?(text: string): string;
  /** Adjusts the lines by what only the whole log tells. */
  focus?(lines: readonly Line[]): void;
}

/** A line that reports a failure. */
export function isFailure({ role }: Pick<Line, 'role'>): boolean {
  return role === 'error' || role === 'heading' || role === 'summary' || role === 'verdict';
}

export function raise(line: Line, value: number): void {
  line.value = Math.max(line.value, value);
}

export function either(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'));
}
