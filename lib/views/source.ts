import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { inline } from '../host/block.ts';
import { Failure, ifPresent } from '../repo/failure.ts';
import { redact } from '../repo/secrets.ts';
import { MAX_READ_BYTES, relativeInside, type Tree } from '../repo/tree.ts';

// eslint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08\x0b\x0e-\x1f\x7f-\x9f]/g;
const KEY_TEXT = /(?=[\w+/=]{0,64}[\d+/])[\w+/=]{20,}/g;

/** The tree's name for a path that a user gave. */
export function locateOrFail(tree: Tree, given: string, cwd: string): string {
  const path = tree.locate(given, cwd);
  if (path !== undefined) return path;
  const isOutside = relativeInside(tree.root, resolve(cwd, given)) === undefined;
  const reason = isOutside
    ? 'is outside the repository'
    : 'holds secrets, is under a deny rule, or leads out of the repository';
  throw new Failure(`${inline(given)} ${reason}.`);
}

/** The text of a file that a user named. */
export function readOrFail(tree: Tree, given: string, cwd: string): { path: string; text: string } {
  const path = locateOrFail(tree, given, cwd);
  const size = tree.stat(path)?.size;
  if (size === undefined) {
    const isFolder = ifPresent(() => statSync(resolve(tree.root, path)))?.isDirectory();
    throw new Failure(
      isFolder ? `${inline(given)} is a folder, not a file.` : `There is no file ${inline(given)}.`,
    );
  }
  if (size > MAX_READ_BYTES) throw new Failure(`${inline(given)} is larger than 64 MB.`);
  const text = tree.read(path) ?? '';
  if (text.slice(0, 8000).includes('\0')) throw new Failure(`${inline(given)} is not a text file.`);
  return { path, text };
}

/** Source without secrets or terminal codes. It keeps its lines, and the quotes around a key that spans several. */
export function printable(text: string): string {
  const redacted = redact(text);
  if (redacted === text || !text.includes('PRIVATE KEY')) return redacted.replace(CONTROL, inline);
  const lines = redacted.split('\n');
  const withoutKey = (line: string): string =>
    line
      .split('PRIVATE KEY')
      .map((part) => redact(part).replace(KEY_TEXT, 'redacted'))
      .join('PRIVATE KEY');
  return text
    .split('\n')
    .map((line, at) => (line === lines[at] ? line : withoutKey(line)))
    .join('\n')
    .replace(CONTROL, inline);
}
