import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { Failure } from './failure.ts';
import { readText } from './text.ts';

/** Parses JSON that may have comments and trailing commas. A text with no value gives undefined. */
export function parseJsonc(text: string, path: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return value;
  const line = text.slice(0, first.offset).split('\n').length;
  throw new Failure(`${path}:${line} is not valid JSON (${printParseErrorCode(first.error)})`);
}

export function readJsonc(path: string): unknown {
  const text = readText(path);
  if (text === undefined) return undefined;
  try {
    // In a new process jsonc-parser takes 4 ms for the client's settings, a tenth of a hook's work.
    return JSON.parse(text);
  } catch {
    return parseJsonc(text, path);
  }
}
