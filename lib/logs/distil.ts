import { inline } from '../host/block.ts';
import type { LineRange } from '../host/intervention.ts';
import { redact } from '../repo/secrets.ts';
import { visibleText, withoutStamp } from './clean.ts';
import { excerptOf } from './excerpt.ts';
import { FORMATS } from './formats/all.ts';
import { isFailure, type Format, type Line, type Role } from './line.ts';
import { rankLines } from './rank.ts';
import { roleReader, TROUBLE } from './roles.ts';
import { CUT, Sieve, type Alarm, type Sifted } from './sieve.ts';

export interface DistilOptions {
  /** The most that the result may hold, in bytes of UTF-8. */
  maxBytes: number;
  /** Where the full text can be read. */
  source?: string | undefined;
  /** Lines that the reader already has. */
  seen?: LineRange[];
  formats?: readonly Format[];
}

export interface Distilled {
  text: string;
  /** The log's own bytes, when it fitted and `text` is the same. */
  unchanged?: Buffer;
  inputBytes: number;
  inputLines: number;
}

/** The longest mark for a gap. */
const GAP_BYTES = 32;

/** Random bytes decode to about one replacement character in two. */
function isBinary({ lines }: Sifted): boolean {
  const sample = lines
    .slice(0, 200)
    .map(({ text }) => text)
    .join('');
  return (
    sample.includes('\0') &&
    sample.replace(/[^\0\ufffd]/g, '').length > sample.length / 4 &&
    !lines.some(({ text }) => /^[\t -~]{40,}$/.test(text))
  );
}

/** Takes a log in pieces of UTF-8, in bounded memory. The result does not depend on how it was cut into pieces. */
export class Distiller {
  private readonly sieve = new Sieve((raw) => this.alarmOf(raw));
  private readonly formats: readonly Format[];
  private readRole: ((text: string) => Role) | undefined;
  private readonly start: Uint8Array[] = [];
  private inputBytes = 0;

  constructor(private options: DistilOptions) {
    this.formats = options.formats ?? FORMATS;
  }

  push(bytes: Uint8Array): void {
    this.inputBytes += bytes.length;
    if (this.inputBytes <= this.options.maxBytes) this.start.push(Buffer.from(bytes));
    this.sieve.push(bytes);
  }

  /** `source` may be known only now. The `footer` ends a distilled log, within its size. */
  finish({ source = this.options.source, footer = '' } = {}): Distilled {
    const sifted = this.sieve.finish();
    const sizes = { inputBytes: this.inputBytes, inputLines: sifted.totalLines };
    const unchanged = Buffer.concat(this.start);
    const text = unchanged.toString();
    const fits = Math.max(this.inputBytes, Buffer.byteLength(text)) <= this.options.maxBytes;
    if (fits) return { text, unchanged, ...sizes };
    this.options = { ...this.options, source, maxBytes: this.options.maxBytes - footer.length };
    return { text: this.distil(sifted) + footer, ...sizes };
  }

  /** A log that fits never needs the rules. */
  private roleOf(text: string): Role {
    return (this.readRole ??= roleReader(this.formats))(text);
  }

  private clean(raw: string): string {
    return this.formats.reduce((text, { unwrap }) => unwrap?.(text) ?? text, withoutStamp(visibleText(raw)));
  }

  private alarmOf(raw: string): Alarm {
    if (!TROUBLE.test(raw)) return 'none';
    const role = this.roleOf(this.clean(raw));
    return isFailure({ role }) ? 'failure' : role === 'warning' || role === 'mention' ? 'warning' : 'none';
  }

  private heading(what: string): string {
    const { maxBytes, source } = this.options;
    const full = `[skimline: ${what}.${source ? ` Full text: ${inline(source)}` : ''}]\n`;
    return Buffer.byteLength(full) + GAP_BYTES <= maxBytes ? full : `[skimline: ${what}.]\n`;
  }

  private linesOf(sifted: Sifted): Line[] {
    let texts = sifted.lines.map(({ text }) => this.clean(text));
    // Other secrets are taken out of each line that is shown, but a key spans many.
    if (texts.some((text) => text.includes('PRIVATE KEY'))) texts = redact(texts.join('\n')).split('\n');
    return sifted.lines.map(({ number, template }, at) => {
      const text = texts[at]!;
      return { number, template, text, role: this.roleOf(text), weight: 1, value: 0 };
    });
  }

  /** All of the log, if it fits once it is clean. */
  private cleaned(lines: readonly Line[], { totalLines }: Sifted): string | undefined {
    const size = lines.reduce((sum, { text }) => sum + text.length + 1, 0);
    if (lines.length < totalLines || size > this.options.maxBytes) return undefined;
    const text = redact(lines.map((line) => `${line.text}\n`).join(''));
    const all = this.heading(`${totalLines} lines, without time stamps and redraws`) + text;
    return Buffer.byteLength(all) <= this.options.maxBytes && !text.includes(CUT) ? all : undefined;
  }

  private distil(sifted: Sifted): string {
    const { maxBytes, seen = [] } = this.options;
    if (isBinary(sifted)) return this.heading(`${this.inputBytes} bytes of binary data, not shown`);
    const lines = this.linesOf(sifted);
    const cleaned = this.cleaned(lines, sifted);
    if (cleaned) return cleaned;

    const events = rankLines(lines, sifted.dropped, this.formats);
    const isSeen = ({ number }: Line): boolean =>
      seen.some(([first, last]) => number >= first && number <= last);
    for (const line of lines.filter(isSeen)) line.value = 0;
    const top = this.heading(`from ${sifted.totalLines} lines; [… a-b] marks those left out`);
    const unseen = events.filter((line) => !isSeen(line));
    return top + excerptOf(lines, unseen, sifted.totalLines, maxBytes - Buffer.byteLength(top));
  }
}

export function distilText(text: string, options: DistilOptions): Distilled {
  const distiller = new Distiller(options);
  distiller.push(Buffer.from(text));
  return distiller.finish();
}
