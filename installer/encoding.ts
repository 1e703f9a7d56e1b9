import { readFileSync, statSync } from 'node:fs';
import { Failure, ifPresent } from '../lib/repo/failure.ts';
import { decodeText } from '../lib/repo/text.ts';

const MAX_BYTES = 4 * 1024 * 1024;

const ENCODINGS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\ufeff${text}`),
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

/** A file's text, and the way back to bytes in the encoding that it was saved in. */
export function readEditable(path: string): { text?: string; encode(text: string): Buffer } {
  const stats = ifPresent(() => statSync(path));
  if (!stats) return { encode: ENCODINGS[0]! };
  if (!stats.isFile() || stats.size > MAX_BYTES) throw new Failure(`${path} is not a file of at most 4 MB`);
  const bytes = readFileSync(path);
  const text = decodeText(bytes);
  const encode = ENCODINGS.find((each) => each(text).equals(bytes));
  if (!encode) throw new Failure(`${path} is neither UTF-8 nor UTF-16, so an edit would damage it`);
  return { text, encode };
}
