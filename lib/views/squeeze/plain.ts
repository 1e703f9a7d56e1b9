import type { CodeSymbol } from '../../syntax/structure.ts';
import type { Layout, Omission } from './cut.ts';

const MAX_BLOCK_LINES = 10;
const MAX_BLOCK_CHARS = 500;

/** No token is shorter than a byte, so a line of this many bytes for each token of the budget leaves room for marks. */
const LINE_BYTES_PER_TOKEN = 0.7;

function shortened(line: string, number: number, maxBytes: number): string {
  if (Buffer.byteLength(line) <= maxBytes) return line;
  const { read } = new TextEncoder().encodeInto(line, new Uint8Array(maxBytes));
  return `${line.slice(0, read)} [rest of line ${number} omitted]`;
}

/** Text without a grammar, in paragraphs. Headings go last. */
export function plainLayout(whole: string[], headings: readonly CodeSymbol[], budget: number): Layout {
  const lines = whole.map((line, at) => shortened(line, at + 1, Math.floor(budget * LINE_BYTES_PER_TOKEN)));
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
