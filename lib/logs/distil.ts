import { inline } from '../host/block.ts';
import { redact } from '../repo/secrets.ts';
import { visibleText, withoutStamp } from './clean.ts';
import { excerptOf } from './excerpt.ts';
import { FORMATS } from './formats/all.ts';
import { isFailure, type Format, type Line, type Role } from './line.ts';
import { rankLines } from './rank.ts';
import { roleReader, TROUBLE } from './roles.ts';
import { Sieve, type Alarm, type Sifted } from './sieve.ts';

export interface DistilOptions {
  /** The most that the result may hold, in bytes of UTF-8. */
  maxBytes: number;
  /** Where the full text can be read. */
  source?: string | undefined;
  formats?: readonly Format[];
}

export interface Distilled {
  text: string;
  /** False when the log fitted, and `text` is the log itself. */
  distilled: boolean;
  inputBytes: number;
  inputLines: number;
}

/** Random bytes decode to about one replacement character in two. */
function isBinary({ lines }: Sifted): boolean {
  const sample = lines.slice(0, 200).map(({ text }) => text).join('');
  return sample.includes('\0') && sample.replace(/[^\0\ufffd]/g, '').length > sample.length / 4 && !lines.some(({ text }) => /^[\t -~]{40,}$/.test(text));
}

/** Takes a log in pieces of UTF-8, in bounded memory. The result does not depend on how it was cut into pieces. */
export class Distiller {
  private readonly sieve = new Sieve((raw) => this.alarmOf(raw));
  private readonly formats: readonly Format[];
  private readonly roleOf: (text: string) => Role;
  private readonly start: Uint8Array[] = [];
  private inputBytes = 0;

  constructor(private readonly options: DistilOptions) {
    this.formats = options.formats ?? FORMATS;
    this.roleOf = roleReader(this.formats);
  }

  push(bytes: Uint8Array): void {
    this.inputBytes += bytes.length;
    if (this.inputBytes <= this.options.maxBytes) this.start.push(Buffer.from(bytes));
    this.sieve.push(bytes);
  }

  finish(): Distilled {
    const sifted = this.sieve.finish();
    const sizes = { inputBytes: this.inputBytes, inputLines: sifted.totalLines };
    const whole = this.inputBytes <= this.options.maxBytes ? Buffer.concat(this.start).toString() : undefined;
    return whole !== undefined && Buffer.byteLength(whole) <= this.options.maxBytes
      ? { text: whole, distilled: false, ...sizes }
      : { text: this.distil(sifted), distilled: true, ...sizes };
  }

  private clean(raw: string): string {
    return this.formats.reduce((text, { unwrap }) => unwrap?.(text) ?? text, withoutStamp(visibleText(raw)));
  }

  private alarmOf(raw: string): Alarm {
    if (!TROUBLE.test(raw)) return 'none';
    const role = this.roleOf(this.clean(raw));
    return isFailure({ role }) ? 'failure' : role === 'warning' || role === 'mention' ? 'warning' : 'none';
  }

  private distil(sifted: Sifted): string {
    const { maxBytes, source } = this.options;
    const where = source ? ` Full text: ${inline(source)}` : '';
    const heading = (what: string): string => {
      const full = `[skimline: ${what}.${where}]\n`;
      return Buffer.byteLength(full) + 40 <= maxBytes ? full : `[skimline: ${what}.]\n`;
    };
    if (isBinary(sifted)) return heading(`${this.inputBytes} bytes of binary data, not shown`);

    const lines = sifted.lines.map(({ number, text, template }): Line => {
      return { number, text: this.clean(text), template, role: 'plain', weight: 1, value: 0 };
    });
    const plain = lines.map(({ text }) => `${text}\n`).join('');
    if (lines.length === sifted.totalLines && plain.length <= maxBytes) {
      const all = heading(`${lines.length} lines, without time stamps and redraws`) + redact(plain);
      if (Buffer.byteLength(all) <= maxBytes && !plain.includes(' … ')) return all;
    }

    for (const line of lines) line.role = this.roleOf(line.text);
    if (plain.includes('PRIVATE KEY')) redact(plain).split('\n').forEach((text, at) => lines[at] && (lines[at].text = text));
    const events = rankLines(lines, sifted.dropped, this.formats);
    const top = heading(`from ${sifted.totalLines} lines; [… a-b] marks those left out`);
    return top + excerptOf(lines, events, sifted.totalLines, maxBytes - Buffer.byteLength(top));
  }
}

export function distilText(text: string, options: DistilOptions): Distilled {
  const distiller = new Distiller(options);
  distiller.push(Buffer.from(text));
  return distiller.finish();
}
