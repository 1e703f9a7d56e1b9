import { inline } from '../../lib/host/block.ts';
import { counted } from '../../lib/host/figures.ts';
import { dayOf } from '../../lib/ledger/totals.ts';
import type { MarkedMemory } from '../../lib/memory/marks.ts';
import { noteText, type TouchedFile } from '../../lib/memory/memories.ts';
import type { PastConversation } from '../../lib/memory/timeline.ts';
import { clip } from '../../lib/repo/text.ts';

const BRIEF_CHARS = 220;
const BRIEF_FILES = 4;

function fileLine({ path, lines = [], symbols }: TouchedFile): string {
  const ranges = lines.map(([start, end]) => (start === end ? start : `${start}-${end}`)).join(',');
  return path + (ranges && `:${ranges}`) + (symbols ? ` (${symbols.join(', ')})` : '');
}

function linesOf(memory: MarkedMemory, inFull: boolean): string[] {
  const head = `${memory.id}  ${dayOf(memory.at)}  ${memory.kind}`;
  if (memory.kind !== 'turn') {
    const { code, codeChanged, supersededBy } = memory;
    const marks = [
      code && `on ${code.path}${code.symbol ? `#${code.symbol}` : ''}`,
      codeChanged && 'the code has changed since',
      supersededBy && `superseded by ${supersededBy}`,
    ];
    return [[head, ...marks.filter(Boolean)].join(', '), `  ${noteText(memory)}`];
  }
  const { session = '', asked, answer, read, changed, commands } = memory;
  const cut = (text: string): string => (inFull ? text : clip(text, BRIEF_CHARS));
  const more = changed.length > BRIEF_FILES ? ` and ${changed.length - BRIEF_FILES} more` : '';
  const events = inFull
    ? [
        ...read.map((file) => `  Read     ${fileLine(file)}`),
        ...changed.map((file) => `  Changed  ${fileLine(file)}`),
        ...commands.map(({ command, failed }) => `  ${failed ? 'Failed' : 'Ran   '}   ${command}`),
      ]
    : [
        changed.length > 0 &&
          `  Changed  ${changed
            .slice(0, BRIEF_FILES)
            .map(({ path }) => path)
            .join(', ')}${more}`,
      ];
  const lines = [asked && `  Asked    ${cut(asked)}`, ...events, answer && `  Answer   ${cut(answer)}`];
  return [`${head} of conversation ${session.slice(0, 8)}`, ...lines.flatMap((line) => line || [])];
}

export function renderMemories(memories: readonly MarkedMemory[], inFull = false): string {
  return memories.map((memory) => linesOf(memory, inFull).map(inline).join('\n')).join('\n\n');
}

export function renderConversations(conversations: readonly PastConversation[]): string {
  if (conversations.length === 0)
    return 'No turns are captured yet. "skimline memory import" takes them from past transcripts.';
  return conversations
    .map(({ session, endedAt, turns, changedFiles, title }) =>
      inline(
        `${session.slice(0, 8)}  ${dayOf(endedAt)}  ${counted(turns, 'turn')}, ${counted(changedFiles, 'file')} changed  ${clip(title, 70)}`,
      ),
    )
    .join('\n');
}
