/**
 * A conversation whose transcript the client has deleted can neither go on nor be forked. Those are summed up once,
 * so that a report costs little more after years than after a month.
 */
import { priceList } from '../host/prices.ts';
import type { Settings } from '../repo/settings.ts';
import { hashText } from '../repo/text.ts';
import { readAccounts, type Reader, type Reading } from './accounts.ts';
import { cacheFile } from './cache-file.ts';
import { recordsIn, type Scope, type StampedRecords } from './records.ts';
import { tallyOf, type SessionAccount, type Tally } from './tally.ts';
import { dayOf } from './totals.ts';

interface Books {
  archive: Tally;
  /** How many conversations are in it, and what stands for their files. */
  archived: number;
  stamp: number;
  /** The conversations that are not. */
  recent: Reading[];
}

/** The archive is made anew when this many more could join it. */
const MAX_WAITING = 40;

const isClosed = ({ files }: StampedRecords): boolean => files.length === 0;
const stampOf = (all: readonly { stamp: string }[]): number =>
  all.reduce((sum, { stamp }) => sum + hashText(stamp), all.length);
const lastDayOf = ({ days }: Tally): string => Object.keys(days).sort().at(-1) ?? '';

function booksOf(readings: readonly Reading[], conversations: readonly StampedRecords[]): Books {
  const closed = new Set(
    readings.length < conversations.length ? [] : conversations.filter(isClosed).map(({ key }) => key),
  );
  const isArchived = ({ key, isForked }: Reading): boolean => closed.has(key) && !isForked;
  const archived = readings.filter(isArchived);
  return {
    archive: tallyOf(archived),
    archived: archived.length,
    stamp: stampOf(archived),
    recent: readings.filter((each) => !isArchived(each)),
  };
}

/** Undefined when the archive no longer holds. */
function updated(books: Books, conversations: readonly StampedRecords[], reader: Reader): Books | undefined {
  const known = new Map(books.recent.map((reading) => [reading.key, reading]));
  const isRecent = (records: StampedRecords): boolean => !isClosed(records) || known.has(records.key);
  const open = conversations.filter(isRecent);
  const waiting = open.filter((records) => isClosed(records) && !known.get(records.key)!.isForked);
  if (
    waiting.length > MAX_WAITING ||
    stampOf(conversations.filter((each) => !isRecent(each))) !== books.stamp
  )
    return undefined;
  const recent = readAccounts(open, books.recent, reader);
  // One that turns up from those days, as from a backup, may be a fork of one in the archive.
  const lastDay = lastDayOf(books.archive);
  const isLate = ({ key, account }: Reading): boolean =>
    !known.has(key) && account.startedAt > 0 && dayOf(account.startedAt) <= lastDay;
  if (recent.some(isLate)) return undefined;
  const isSame =
    recent.length === known.size && recent.every((reading) => reading === known.get(reading.key));
  return isSame ? books : { ...books, recent };
}

interface Request extends Scope {
  settings: Settings;
  /** The first day to count. */
  since?: string;
  /** No further transcript is read after this many milliseconds. The next run goes on from there. */
  budgetMs?: number;
}

/** `recent` holds at least the conversations that still have a transcript. */
export function tallyIn(request: Request): { tally: Tally; recent: SessionAccount[]; unread: number } {
  const { env, settings, since = '', budgetMs = Infinity } = request;
  const reader = { env, prices: priceList(settings), deadline: Date.now() + budgetMs };
  const conversations = recordsIn(request);
  const booksFile = cacheFile<Books>('savings-cache.json', request, settings);
  const readingsFile = cacheFile<Reading[]>('accounts-cache.json', request, settings);

  const stored = booksFile.load();
  let books = stored && updated(stored, conversations, reader);
  const countsWhole = ({ archive }: Books): boolean => Object.keys(archive.days).every((day) => day >= since);
  let readings: Reading[] | undefined;
  if (!books || !(countsWhole(books) || lastDayOf(books.archive) < since)) {
    const earlier = new Map(
      [...(readingsFile.load() ?? []), ...((books ?? stored)?.recent ?? [])].map((each) => [each.key, each]),
    );
    readings = readAccounts(conversations, [...earlier.values()], reader);
    if (!books || readings.some((each) => each !== earlier.get(each.key))) readingsFile.save(readings);
    books ??= booksOf(readings, conversations);
  }
  if (books !== stored) booksFile.save(books);

  const { archive, recent } = books;
  const tally = countsWhole(books) ? tallyOf(recent, since, archive) : tallyOf(readings ?? recent, since);
  return { tally, recent, unread: conversations.length - books.archived - recent.length };
}
