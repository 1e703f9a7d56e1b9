import { posix } from 'node:path';
import { block, inline } from '../host/block.ts';
import { HANDOFF_TOKENS } from '../host/cache.ts';
import { estimateTokens } from '../host/tokens.ts';
import { clip } from '../repo/text.ts';
import type { TouchedFile } from './memories.ts';
import type { Progress } from './progress.ts';

const MAX_RANGES = 3;

/** Files of one folder share its name: `src/{cart.ts:3-9, tax.ts}`. */
function fileList(files: readonly TouchedFile[]): string {
  const folders = new Map<string, string[]>();
  for (const { path, lines = [] } of files) {
    const ranges = lines.map(([start, end]) => (start === end ? start : `${start}-${end}`));
    const shown = ranges.length > MAX_RANGES ? [...ranges.slice(0, MAX_RANGES), '…'] : ranges;
    const folder = posix.dirname(path);
    folders.set(folder, [
      ...(folders.get(folder) ?? []),
      posix.basename(path) + (shown.length > 0 ? `:${shown.join(',')}` : ''),
    ]);
  }
  const listed = [...folders].map(([folder, names]) => {
    if (folder === '.') return names.join(', ');
    return names.length > 1 ? `${folder}/{${names.join(', ')}}` : `${folder}/${names[0]}`;
  });
  return listed.join(', ');
}

interface Part {
  title: string;
  size: number;
  /** How many of its items the packet holds. */
  taken: number;
  text(count: number): string;
}

/** Text in other scripts takes more tokens a character, and must leave room for the other parts. */
function shortened(text: string): string {
  return clip(
    text,
    Math.ceil((text.length * Math.min(Buffer.byteLength(text), 480)) / Buffer.byteLength(text)),
  );
}

function textPart(title: string, given: string | readonly string[] | undefined): Part {
  const items = [given ?? []].flat().filter(Boolean).map(shortened);
  return { title, size: items.length, taken: 0, text: (count) => items.slice(0, count).join(' | ') };
}

function filePart(title: string, files: readonly TouchedFile[]): Part {
  return { title, size: files.length, taken: 0, text: (count) => fileList(files.slice(0, count)) };
}

/** At most HANDOFF_TOKENS; undefined when there is nothing to say. The same progress gives the same bytes. */
export function packetOf(heading: string, progress: Progress): string | undefined {
  const parts = {
    goal: textPart('Goal', progress.goal),
    remark: textPart('Note from the user', progress.remark),
    requests: textPart('Recent requests, newest first', progress.requests),
    answer: textPart('Last answer', progress.answer),
    decisions: textPart('Decisions', progress.decisions),
    todos: textPart('Open to-dos', progress.todos),
    changed: filePart('Changed', progress.changed),
    read: filePart('Read', progress.read),
    failure: textPart('Last failing command', progress.failure),
    git: textPart('Git', progress.git),
  };
  const lines = (): string[] =>
    Object.values(parts)
      .filter(({ taken }) => taken > 0)
      .map(({ title, size, taken, text }) =>
        inline(`${title}: ${text(taken)}${taken < size ? ` (${size - taken} more)` : ''}`),
      );

  const { goal, remark, requests, answer, decisions, todos, changed, read, failure, git } = parts;
  // The most needed first: a part, and the number of its items to reach.
  const rounds: [Part, number][] = [
    [remark, 1],
    [goal, 1],
    [requests, 1],
    [changed, 5],
    [git, 1],
    [decisions, 2],
    [todos, 3],
    [failure, 1],
    [changed, 20],
    [read, 8],
    [requests, 3],
    [answer, 1],
    [todos, 8],
    [decisions, 6],
    [changed, 60],
    [read, 30],
    [requests, 4],
  ];
  for (const [part, count] of rounds) {
    while (part.taken < Math.min(count, part.size)) {
      part.taken++;
      if (estimateTokens(block([heading, ...lines()])) <= HANDOFF_TOKENS) continue;
      part.taken--;
      break;
    }
  }
  return lines().length > 0 ? block([heading, ...lines()]) : undefined;
}
