import { statSync } from 'node:fs';
import { block, inline } from '../../host/block.ts';
import type { EventOf } from '../../host/events.ts';
import type { Outcome, Situation } from '../../host/intervention.ts';
import { stringOf } from '../../host/transcript.ts';
import { ifPresent } from '../../repo/failure.ts';
import { splitLines } from '../../repo/text.ts';
import { MAX_READ_BYTES } from '../../repo/tree.ts';
import { asksForWholeFile } from './calls.ts';
import { wasAskedFor } from './seen.ts';

/** The client refuses a whole Read of a larger file, and then runs no PostToolUse hook. */
const CLIENT_LIMIT_BYTES = 256 * 1024;
/** A ranged Read fails above 25,000 tokens, and dense code has two characters to a token. */
const PAGE_CHARS = 45_000;

/** One `stat` rules out nearly every Read. In a replay the path may not exist, and the tree then decides. */
export function mayBeRefused(event: EventOf<'PreToolUse'>): boolean {
  const sizeOf = (path: string): number => ifPresent(() => statSync(path).size) ?? Infinity;
  return asksForWholeFile(event) && sizeOf(stringOf(event.tool_input.file_path)) > CLIENT_LIMIT_BYTES;
}

function linesInPage(text: string): number {
  return splitLines(text.slice(0, PAGE_CHARS)).length - 1;
}

/** Cuts a Read that the client would refuse: to one line that an outline then replaces, or the second time to a page. */
export function narrowRead(
  event: EventOf<'PreToolUse'>,
  { tree, conversation }: Situation,
): Outcome | undefined {
  const path = tree.locate(stringOf(event.tool_input.file_path), event.cwd);
  const size = (path && tree.stat(path)?.size) || 0;
  if (!path || size <= CLIENT_LIMIT_BYTES || size > MAX_READ_BYTES || !event.tool_use_id) return undefined;

  const page = linesInPage(tree.read(path) ?? '');
  // The client would refuse even the first line.
  if (page === 0) return undefined;
  const isFirst = !wasAskedFor(path, conversation);
  const given = isFirst ? 'an outline, or else its first line' : `its first ${page} lines`;
  return {
    input: isFirst ? { ...event.tool_input, limit: 1 } : { ...event.tool_input, offset: 1, limit: page },
    context: block([
      `${inline(path)} is over 256 KB, so this Read gives ${given}. Read with offset and limit gives any lines.`,
    ]),
    facts: isFirst ? [{ kind: 'narrowed', call: event.tool_use_id }] : [],
  };
}
