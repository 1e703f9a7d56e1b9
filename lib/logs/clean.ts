import stripAnsi from 'strip-ansi';
import { either } from './line.ts';
import { TROUBLE } from './roles.ts';

const CLOCK = String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z| ?[+-]\d\d:?\d\d| UTC)?`;
const DAY = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d[T ]|(?:[A-Z][a-z]{2} ){1,2} ?\d\d? )`;
const STAMP = new RegExp(
  String.raw`^(?:(?:\[${DAY}?${CLOCK}\]|${DAY}?${CLOCK}:?|(?:time|ts|timestamp)="?${DAY}${CLOCK}"?)(?: |\t|$)){1,2}`,
);

// Colour codes survive in some logs with the escape spelt as ^[.
const INVISIBLE = either(
  /\^\[\[[\d;]*[mKG]/,
  // eslint-disable-next-line no-control-regex
  /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufeff\u202a-\u202e\u2066-\u2069]/,
);
const EVERY_INVISIBLE = new RegExp(INVISIBLE, 'g');
// eslint-disable-next-line no-control-regex
const REDRAW = /\r|\x1b\[(?:2K|[01]?G)/;

/** What a terminal would be left showing, and any trouble that it drew over. */
function lastDrawn(text: string): string {
  const drawn = text
    .split(REDRAW)
    .map(stripAnsi)
    .filter((part) => part.trim());
  const overdrawn = drawn.slice(0, -1).findLast((part) => TROUBLE.test(part) && !/\d%|\d\/\d/.test(part));
  return [overdrawn, drawn.at(-1)].filter(Boolean).join(' ');
}

/** A line without colours, redraws and control characters. */
export function visibleText(raw: string): string {
  const text = raw.trimEnd();
  if (REDRAW.test(text)) return lastDrawn(text).replace(EVERY_INVISIBLE, '').trimEnd();
  return INVISIBLE.test(text) ? stripAnsi(text).replace(EVERY_INVISIBLE, '').trimEnd() : text;
}

export function withoutStamp(text: string): string {
  return text.replace(STAMP, '');
}
