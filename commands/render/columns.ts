import { markdownTable } from 'markdown-table';

/** Plain columns: the first to the left, the figures to the right. A slash command's output is not Markdown. */
export function columns(rows: string[][]): string[] {
  const align = rows[0]!.map((_, column) => (column === 0 ? 'l' : 'r'));
  const lines = markdownTable(rows, { align, delimiterStart: false, delimiterEnd: false }).split('\n');
  return lines.toSpliced(1, 1).map((line) => line.replaceAll(' | ', '  ').trimEnd());
}
