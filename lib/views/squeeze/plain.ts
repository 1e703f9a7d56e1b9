import { clip } from '../../repo/text.ts';
import type { CodeSymbol } from '../../syntax/structure.ts';
import type { Layout, Omission } from './cut.ts';

const MAX_BLOCK_LINES = 10;
const MAX_BLOCK_CHARS = 500;

/** Text without a grammar, in paragraphs. Headings go last. No line stays longer than `maxLineChars`. */
export function plainLayout(whole: string[], headings: readonly CodeSymbol[], maxLineChars: number): Layout {
  const lines = whole.map((line, at) =>
    line.length > maxLineChars ? `${clip(line, maxLineChars)} [rest of line ${at + 1} omitted]` : line,
  );
  const headingLines = new Set(headings.map(({ start }) => start));
  const omissions: Omission[] = [];
  let open: { omission: Omission; chars: number } | undefined;
  lines.forEach((line, at) => {
    const isHeading = headingLines.has(at + 1);
    const isFull =
      open && (open.chars > MAX_BLOCK_CHARS || at + 1 - open.omission.about[0] >= MAX_BLOCK_LINES);
    if (!line.trim() || isHeading || isFull) open = undefined;
    if (!line.trim()) return;
    if (!open) {
      const about: Omission['about'] = [at + 1, at + 1];
      open = {
        omission: { stage: isHeading ? 'definition' : 'statement', cuts: [{ lines: about }], about },
        chars: 0,
      };
      omissions.push(open.omission);
    }
    open.omission.about[1] = at + 1;
    open.chars += line.length;
    if (isHeading) open = undefined;
  });
  return { lines, omissions, verbatim: new Set(), mark: (label) => `[${label} omitted]` };
}
