import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { Failure, ifPresent } from './failure.ts';

/** UTF-8, or what a byte order mark names. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

/** The text of a file, or undefined when there is none. */
export function readText(path: string): string | undefined {
  // Most files that hooks look for are absent, and building an ENOENT error costs more than this check.
  const stats = existsSync(path) ? ifPresent(() => statSync(path)) : undefined;
  // Sandboxes mask a file with /dev/null, and a clone can link one to /dev/zero, which never ends.
  if (!stats || stats.isCharacterDevice()) return undefined;
  if (!stats.isFile()) throw new Failure(`${path} is not a file`);
  return ifPresent(() => decodeText(readFileSync(path)));
}

export function splitLines(text: string): string[] {
  return text.split(/\r?\n/);
}

/** At most `length` characters; an ellipsis marks a cut. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A 32-bit FNV-1a hash: quick to compute and to load, and not for security. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
