import type { EventOf } from '../../host/events.ts';
import type { Situation } from '../../host/intervention.ts';
import { classifyShell } from '../../host/shell.ts';
import { countOf, fieldsOf, stringOf } from '../../host/transcript.ts';

/** A call that asked for all of one file, with what the client makes of its result. */
export interface WholeRead {
  path: string;
  text: string;
  baselineChars: number;
  /** How many lines the client gives. */
  lineCount: number;
  /** True when the client would give only a part of the file, or an error. */
  isCut: boolean;
  /** True when the client puts a number of its own before each line. */
  isNumbered: boolean;
  outputOf(rows: readonly string[]): object;
}

/** Above 30,000 characters of output the model gets the first 2 KB and a path. */
const PREVIEW_CHARS = 2200;
/** The client's answer to a whole Read of a file over 256 KB. */
const REFUSAL_CHARS = 420;

export function sentChars(rows: readonly string[], isNumbered: boolean): number {
  return rows.reduce(
    (sum, row, at) => sum + row.length + 1 + (isNumbered ? String(at + 1).length + 1 : 0),
    -1,
  );
}

export function readOutput(filePath: unknown, rows: readonly string[], totalLines = rows.length): object {
  return {
    type: 'text',
    file: { filePath, content: rows.join('\n'), numLines: rows.length, startLine: 1, totalLines },
  };
}

/** The file may have changed since the tool read it, or the client may have decoded it in another way. */
function startsAlike(text: string, given: string): boolean {
  const plain = (each: string): string => each.replaceAll('\r', '').trim();
  return plain(text).startsWith(plain(given));
}

function fromRead(event: EventOf<'PostToolUse'>, { tree }: Situation): WholeRead | undefined {
  const { filePath, content, numLines, totalLines } = fieldsOf(fieldsOf(event.tool_response).file);
  const path = tree.locate(stringOf(event.tool_input.file_path), event.cwd);
  const text = path && tree.read(path);
  if (!path || !text || typeof content !== 'string' || !startsAlike(text, content)) return undefined;
  const wasNarrowed = event.tool_input.limit === 1;
  const rows = content.split('\n');
  return {
    path,
    text,
    baselineChars: wasNarrowed ? REFUSAL_CHARS : sentChars(rows, true),
    lineCount: rows.length,
    isCut: wasNarrowed || countOf(numLines) < countOf(totalLines) || content.length < text.length / 2,
    isNumbered: true,
    outputOf: (outline) => readOutput(filePath, outline),
  };
}

function fromCat(event: EventOf<'PostToolUse'>, { tree }: Situation): WholeRead | undefined {
  const { wholeFile, commands } = classifyShell(stringOf(event.tool_input.command));
  const { stdout, persistedOutputPath, persistedOutputSize, ...rest } = fieldsOf(event.tool_response);
  const [cat] = commands;
  if (!wholeFile || !cat || typeof stdout !== 'string') return undefined;
  const isCut = Boolean(persistedOutputPath ?? persistedOutputSize);
  const whole = isCut ? stdout.slice(0, Math.max(PREVIEW_CHARS, stdout.lastIndexOf('\n'))) : stdout;
  const printed = cat.args.includes('-n') ? whole.replace(/^ *\d+(?:\t|$)/gm, '') : whole;

  // After `cd src && cat a.ts`, the event's folder may be the old one or the new.
  for (const given of new Set([wholeFile, cat.args.at(-1) ?? wholeFile])) {
    const path = tree.locate(given, event.cwd);
    const text = path && tree.read(path);
    if (!path || !text || !startsAlike(text, printed)) continue;
    const baselineChars = isCut ? PREVIEW_CHARS : stdout.length;
    const outputOf = (rows: readonly string[]): object => ({ ...rest, stdout: rows.join('\n') });
    return {
      path,
      text,
      baselineChars,
      lineCount: printed.split('\n').length,
      isCut,
      isNumbered: false,
      outputOf,
    };
  }
  return undefined;
}

export function wholeReadOf(event: EventOf<'PostToolUse'>, situation: Situation): WholeRead | undefined {
  return event.tool_name === 'Read' ? fromRead(event, situation) : fromCat(event, situation);
}
