import { inline } from '../host/block.ts';
import { isSkippedText, isSkippedUnread } from '../index/skipping.ts';
import { attempt } from '../repo/failure.ts';
import { clip } from '../repo/text.ts';
import { languageOf } from '../syntax/language.ts';

const LOCK_FILE = /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum)$|\.lock$/;
/** Smaller JSON is usually written by people, and read for its values. */
const HUGE_JSON_CHARS = 100_000;
const MAX_JSON_CHARS = 32 * 1024 * 1024;
const MAX_DEPTH = 4;
const MAX_KEYS = 15;
const MAX_ROWS = 60;
const MAX_ROW_CHARS = 160;

/** What a file that people do not read from top to bottom is, in words. Undefined for any other. */
export function bulkKindOf(path: string, text: string): string | undefined {
  if (LOCK_FILE.test(path)) return 'a lock file';
  if (/\.(?:json|map)$/i.test(path)) return text.length > HUGE_JSON_CHARS ? 'a large JSON file' : undefined;
  const language = languageOf(path);
  const isCode = (language && language !== 'markdown') || path.endsWith('.css');
  return isCode && (isSkippedUnread(path, 0) || isSkippedText(path, text))
    ? 'generated or minified'
    : undefined;
}

function describeValue(key: string, value: unknown, depth: number): string[] {
  const label = `${'  '.repeat(depth)}${key}`;
  if (typeof value !== 'object' || value === null) return [`${label}${clip(JSON.stringify(value), 80)}`];
  const entries = Object.entries(value);
  const isList = Array.isArray(value);
  // The members of a list, or of a large table, are alike: the first stands for the rest.
  const count =
    depth >= MAX_DEPTH ? 0 : isList ? 1 : entries.length > MAX_KEYS * 2 && depth > 0 ? 2 : MAX_KEYS;
  const sample = entries.slice(0, count);
  const more = sample.length < entries.length ? `, ${sample.length} shown` : '';
  return [
    `${label}${isList ? 'array' : 'object'} of ${entries.length}${more}`,
    ...sample.flatMap(([name, inner]) =>
      describeValue(`${isList ? '[0]' : JSON.stringify(name)}: `, inner, depth + 1),
    ),
  ];
}

function jsonShape(text: string): string[] | undefined {
  if (text.length > MAX_JSON_CHARS || !/^\s*[[{]/.test(text)) return undefined;
  // What only looks like JSON is described as plain text.
  return attempt(() => describeValue('', JSON.parse(text), 0));
}

/** Evenly spread lines that start a block. */
function landmarks(lines: readonly string[]): string[] {
  const starts = lines.flatMap((line, at) => (line.trim() && !lines[at - 1]?.trim() ? at : []));
  const places = starts.length > 5 ? starts : lines.flatMap((line, at) => (line.trim() ? at : []));
  const step = Math.ceil(places.length / (MAX_ROWS / 2));
  const rows = places
    .filter((_, at) => at % step === 0)
    .map((at) => `${at + 1}|${lines[at]!.slice(0, MAX_ROW_CHARS)}`);
  return [`${rows.length} of its ${lines.length} lines:`, ...rows];
}

/** A few rows that describe a file without symbols: the keys of JSON, or else a sample of its lines. */
export function shapeOf(text: string, lines: readonly string[]): string[] {
  const rows = jsonShape(text) ?? landmarks(lines);
  const kept = rows.slice(0, MAX_ROWS).map((row) => inline(clip(row.replaceAll('\t', ' '), MAX_ROW_CHARS)));
  return rows.length > MAX_ROWS ? [...kept, '… and more keys'] : kept;
}
