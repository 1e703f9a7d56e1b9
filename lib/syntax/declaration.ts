import { clip } from '../repo/text.ts';
import type { SymbolKind } from './structure.ts';

const MAX_SIGNATURE = 300;
/** A value is no part of a signature, but a short one says more than the name alone. */
const MAX_VALUE_SIGNATURE = 100;
const MAX_DOC = 120;
const MAX_COMMENT_CHARS = 20_000;

/** The text between two offsets as one line, without comments or the mark that opens a body. */
export function signatureOf(
  text: string,
  from: number,
  to: number,
  lineComment: string,
  kind: SymbolKind,
): string {
  const limit = kind === 'variable' || kind === 'macro' ? MAX_VALUE_SIGNATURE : MAX_SIGNATURE;
  let signature = text.slice(from, Math.min(to, from + limit * 5)).trimEnd();
  if (signature.includes('\n') || signature.includes(lineComment)) {
    signature = signature
      .replace(lineComment === '#' ? /\s#(?: .*|$)/gm : /\s\/\/.*|(?<=\s)\/\*[^]*?\*\//g, '')
      .replace(/([([])\s*\n\s*|,?\s*\n\s*(?=[)\]])/g, '$1')
      .trimEnd();
  }
  return clip(signature.replace(/\s\s+|[^\S ]/g, ' ').replace(/ ?[:;{=]$/, ''), limit);
}

/** The comment that ends on the line above the one that holds `offset`, with its marks. */
export function docAbove(text: string, offset: number, lineComment: string): string | undefined {
  let indent = offset;
  while (text[indent - 1] === ' ' || text[indent - 1] === '\t') indent--;
  if (text[indent - 1] !== '\n') return undefined;

  const end = indent - 1;
  let start = end + 1;
  while (start > 1 && end - start < MAX_COMMENT_CHARS) {
    const above = text.lastIndexOf('\n', start - 2) + 1;
    const line = text.slice(above, start - 1).trim();
    if (start > end && line.endsWith('*/')) {
      const opening = text.lastIndexOf('/*', end);
      const standsAlone = !text.slice(text.lastIndexOf('\n', opening) + 1, opening).trim();
      return standsAlone ? text.slice(opening, end) : undefined;
    }
    if (!line.startsWith(lineComment)) break;
    start = above;
  }
  return start > end ? undefined : text.slice(start, end);
}

const COMMENT_MARKS = /^[\s/*#!=-]+|<\/?summary>|\*+\/\s*$/g;
const DIRECTIVE = /^(?:@|go:|nolint|eslint|prettier-|biome-|noqa|pylint:|type:|rubocop:)/;

/** The first line of a comment or docstring that has words meant for people. */
export function firstSentenceLine(doc: string): string | undefined {
  for (const line of doc.slice(0, 1000).split('\n', 6)) {
    const words = line.replace(COMMENT_MARKS, '').trim();
    if (words && !DIRECTIVE.test(words)) return clip(words, MAX_DOC);
  }
  return undefined;
}
