import { clip, splitLines } from '../repo/text.ts';
import type { CodeSymbol } from './structure.ts';

const MAX_TITLE = 120;

/** The line after YAML front matter, whose closing `---` would read as an underline. */
function contentStart(lines: string[]): number {
  return lines[0] === '---' ? lines.indexOf('---', 1) + 1 : 0;
}

/** Each heading, with the lines up to the next one of its level or above. */
export function headingsOf(text: string): CodeSymbol[] {
  const lines = splitLines(text);
  const symbols: CodeSymbol[] = [];
  const open: { level: number; position: number; symbol: CodeSymbol }[] = [];
  let fence = '';
  let lastWithText = 0;

  function closeFrom(level: number): void {
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.symbol.end = Math.max(last.symbol.start, lastWithText);
      open.pop();
    }
  }

  for (let at = contentStart(lines); at < lines.length; at++) {
    const line = lines[at] ?? '';
    const marks = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (marks && !fence) fence = marks;
    else if (marks && line.trim() === marks && marks.startsWith(fence)) fence = '';

    const heading = fence || marks ? undefined : headingAt(lines, at);
    if (heading) {
      closeFrom(heading.level);
      const name = clip(heading.title, MAX_TITLE);
      const signature = `${'#'.repeat(heading.level)} ${name}`;
      const symbol: CodeSymbol = { name, kind: 'heading', start: at + 1, end: at + 1, signature };
      if (open.length > 0) symbol.parent = open.at(-1)?.position;
      open.push({ level: heading.level, position: symbols.length, symbol });
      symbols.push(symbol);
    }
    if (line.trim()) lastWithText = at + 1;
  }
  closeFrom(0);
  return symbols;
}

function headingAt(lines: string[], at: number): { level: number; title: string } | undefined {
  const line = (lines[at] ?? '').slice(0, MAX_TITLE * 4);
  const [, hashes, rest] = /^ {0,3}(#{1,6})[ \t]+(\S.*)/.exec(line) ?? [];
  if (hashes && rest)
    return { level: hashes.length, title: rest.replace(/ (?:#+|\{ ?#[^}]*\})\s*$/, '').trim() };

  const underline = /^(?:={2,}|-{2,})\s*$/.exec(lines[at + 1] ?? '')?.[0];
  const standsAlone = underline && /^[^\s>|*+<-]/.test(line) && !lines[at - 1]?.trim();
  return standsAlone ? { level: underline.startsWith('=') ? 1 : 2, title: line.trim() } : undefined;
}
