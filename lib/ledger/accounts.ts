import type { PriceList } from '../host/prices.ts';
import type { Environment } from '../repo/home.ts';
import { hashText } from '../repo/text.ts';
import { accountOf } from './account.ts';
import { foreignRequests, requestsOf, type Requests } from './forks.ts';
import { settledEntries } from './read.ts';
import type { StampedRecords } from './records.ts';
import type { SessionAccount } from './tally.ts';

/** A conversation's account, with what tells whether it still holds. */
export interface Reading extends SessionAccount, Pick<StampedRecords, 'key' | 'stamp'> {
  requests: Requests;
  /** Stands for the requests that were left to other conversations. */
  foreign: number;
  /** Whether another conversation has one of its requests. */
  isForked: boolean;
}

export interface Reader {
  env: Environment;
  prices: PriceList;
  /** No further conversation is read after this time. */
  deadline: number;
}

/** Oldest first. Only the conversations that have changed since `earlier` are read; the others keep their object. */
export function readAccounts(
  conversations: readonly StampedRecords[],
  earlier: readonly Reading[],
  { env, prices, deadline }: Reader,
): Reading[] {
  function read(records: StampedRecords, foreign: string[]): Reading {
    const { session, key, stamp } = records;
    const entries = settledEntries(records, env);
    const account = accountOf(entries, prices, new Set(foreign));
    const requests = requestsOf(entries);
    return { session, key, stamp, account, requests, foreign: hashText(foreign.join()), isForked: false };
  }

  const byKey = new Map(earlier.map((reading) => [reading.key, reading]));
  const known = conversations
    .flatMap((records) => {
      const reading = byKey.get(records.key);
      if (reading?.stamp === records.stamp) return { records, reading };
      return Date.now() < deadline ? { records, reading: read(records, []) } : [];
    })
    .sort((a, b) => a.records.bornAt - b.records.bornAt);
  if (known.length === earlier.length && known.every(({ reading }) => reading === byKey.get(reading.key)))
    return known.map(({ reading }) => reading);

  const foreign = foreignRequests(known.map(({ reading }) => reading.requests));
  const shared = new Set(foreign.flat());
  return known.map(({ records, reading }, place) => {
    const right =
      reading.foreign === hashText(foreign[place]!.join()) ? reading : read(records, foreign[place]!);
    right.isForked = shared.size > 0 && right.requests.ids.some((id) => shared.has(id));
    return right;
  });
}
