import { asData, inline } from '../../host/block.ts';
import type { EventOf } from '../../host/events.ts';
import type { Outcome, Situation } from '../../host/intervention.ts';
import { fieldsOf, stringOf } from '../../host/transcript.ts';
import { currentRecord } from '../../index/current.ts';
import { splitLines } from '../../repo/text.ts';
import { outlineSettings } from '../settings.ts';
import { bulkKindOf, shapeOf } from '../shape.ts';
import { isCode } from '../../syntax/language.ts';
import { composeOutline, type Outline, type Room } from './compose.ts';
import { payoff } from './gain.ts';
import { partsOf } from './parts.ts';
import { wasAskedFor } from './seen.ts';
import { readOutput, sentChars, wholeReadOf, type WholeRead } from './whole-read.ts';

/** The most that an outline takes of what the client would have sent. */
const MAX_SHARE = 0.328;
/** For a file that the client would have refused. */
const OVERSIZED_CHARS = 24_000;
/** A hook has a few seconds. */
const MAX_PARSED_CHARS = 3 * 1024 * 1024;
/** Beyond this share of text that did not parse, ranges cannot be trusted. */
const MAX_DAMAGE = 0.02;
const MIN_SYMBOLS = 3;
const READ_NUMBER_CHARS = 5;

function headingOf(read: WholeRead, what: string, lineCount: number): string[] {
  const again = read.isCut ? 'its first page' : 'the whole file';
  return [
    `[Skimline: this is ${what} of ${asData(inline(read.path))} (${lineCount} lines), not its text.`,
    ...(read.isNumbered
      ? [
          'The first column only counts these rows. Lines of the file are the ranges below and the numbers before "|".',
        ]
      : []),
    `Read with offset and limit gives any lines; the same request again gives ${again}.]`,
  ];
}

function roomFor(read: WholeRead, wasNarrowed: boolean, heading: string[]): Room {
  const isPreview = read.isCut && !read.isNumbered;
  const chars = wasNarrowed ? OVERSIZED_CHARS : read.baselineChars * (isPreview ? 0.95 : MAX_SHARE);
  const rowChars = read.isNumbered ? READ_NUMBER_CHARS : 1;
  return { chars: chars - sentChars(heading, read.isNumbered), rowChars, isCut: read.isCut };
}

async function outlineOf(
  read: WholeRead,
  lines: string[],
  room: Room,
  situation: Situation,
): Promise<Outline | undefined> {
  const { path, text } = read;
  const record =
    isCode(path) && text.length <= MAX_PARSED_CHARS ? await currentRecord(situation, path) : undefined;
  const { symbols = [], damage = 1 } = record?.structure() ?? {};
  if (!record || damage > MAX_DAMAGE || symbols.length < MIN_SYMBOLS) return undefined;
  const file = { path, lines, symbols, record };
  return composeOutline(file, partsOf(file, situation.conversation), room);
}

/** What to send in place of the file, if anything. */
async function viewOf(
  read: WholeRead,
  wasNarrowed: boolean,
  situation: Situation,
): Promise<Outline | undefined> {
  const lines = splitLines(read.text.replace(/\r?\n$/, ''));
  const { minPayoff } = situation.settings.of(outlineSettings());
  // In place of a cut `cat` or a refused Read, the agent needs another turn whatever it gets.
  const isFree = wasNarrowed || (read.isCut && !read.isNumbered);
  const isStrict = situation.settings.enabled('strict', false);
  const pays = (sent: number, covered: number): boolean =>
    isFree || isStrict || payoff(read.baselineChars - sent, covered, situation) >= minPayoff;

  const bulkKind = bulkKindOf(read.path, read.text);
  const heading = headingOf(read, 'an outline', lines.length);
  const room = roomFor(read, wasNarrowed, heading);
  const outline =
    !bulkKind && pays(room.chars, 1) ? await outlineOf(read, lines, room, situation) : undefined;
  if (outline) {
    const rows = [...heading, ...outline.rows];
    return pays(sentChars(rows, read.isNumbered), outline.covered) ? { ...outline, rows } : undefined;
  }
  if (!bulkKind && !wasNarrowed) return undefined;

  const shape = asData(shapeOf(read.text, lines).join('\n')).split('\n');
  const rows = [
    ...headingOf(read, 'a description', lines.length),
    `It is ${bulkKind ?? 'large'}, with ${read.text.length} characters.`,
    ...shape,
  ];
  const fitting = rows.filter(
    (_, at) => sentChars([...rows.slice(0, at + 1), '…'], read.isNumbered) <= room.chars,
  );
  const sent = fitting.length < rows.length ? [...fitting, '…'] : rows;
  return pays(sentChars(sent, read.isNumbered), 0.5) ? { rows: sent, shown: [], covered: 0 } : undefined;
}

/** Older clients answer a repeated Read with "unchanged", although the model saw only an outline. */
function serveAgain(event: EventOf<'PostToolUse'>, { tree, conversation }: Situation): Outcome | undefined {
  const path = tree.locate(stringOf(event.tool_input.file_path), event.cwd);
  const last = conversation.all('seen').findLast((fact) => fact.path === path && fact.as !== 'warning');
  const text = path && last?.as === 'outline' ? tree.read(path) : undefined;
  if (!path || text === undefined) return undefined;
  const lines = splitLines(text);
  const rows = lines.slice(0, last?.lines);
  const chars = sentChars(rows, true);
  return {
    replacement: {
      output: readOutput(event.tool_input.file_path, rows, lines.length),
      baselineChars: chars,
      sentChars: chars,
    },
    facts: rows.length === lines.length ? [{ kind: 'seen', path, as: 'text' }] : [],
  };
}

export async function serveOutline(
  event: EventOf<'PostToolUse'>,
  situation: Situation,
): Promise<Outcome | undefined> {
  const { conversation } = situation;
  if (fieldsOf(event.tool_response).type === 'file_unchanged') return serveAgain(event, situation);
  const wasNarrowed = conversation.all('narrowed').some(({ call }) => call === event.tool_use_id);
  const read = (event.tool_input.limit === 1) === wasNarrowed ? wholeReadOf(event, situation) : undefined;
  if (!read) return undefined;

  const { path, baselineChars, lineCount } = read;
  const isFirst = wasNarrowed || !wasAskedFor(path, conversation);
  const view = isFirst ? await viewOf(read, wasNarrowed, situation) : undefined;
  if (!view) return read.isCut ? undefined : { facts: [{ kind: 'seen', path, as: 'text' }] };
  const { rows, shown } = view;
  return {
    replacement: {
      output: read.outputOf(rows),
      baselineChars,
      sentChars: sentChars(rows, read.isNumbered),
      path,
      shown,
    },
    facts: [{ kind: 'seen', path, as: 'outline', lines: lineCount }],
  };
}
