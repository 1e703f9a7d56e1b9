import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { version } from '../../package.json';
import { priceList, PRICES_DATE, pricesSection } from '../host/prices.ts';
import { allTranscripts, transcriptsOf, type Transcript } from '../host/transcript-files.ts';
import { fieldsOf } from '../host/transcript.ts';
import { ifPresent } from '../repo/failure.ts';
import { dataDir, type Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import type { Settings } from '../repo/settings.ts';
import { parseJsonLine, PRIVATE_FILE, stateFile } from '../repo/state.ts';
import { hashText, readText } from '../repo/text.ts';
import { accountOf, type Account } from './account.ts';
import { LEDGER_FOLDER } from './book.ts';
import { foreignRequests, requestsOf, type Requests } from './forks.ts';
import { settledEntries, type Records } from './read.ts';
import type { SessionAccount } from './report.ts';
import { knownStateDirs } from './repositories.ts';

const CACHE_NAME = 'savings-cache.json';

interface Cached {
  /** Changes when one of its files does. */
  stamp: string;
  requests: Requests;
  /** Stands for the requests that were left to other conversations. */
  foreign: number;
  account: Account;
}

interface Scope {
  repo: Repo | undefined;
  /** Every repository, not only `repo`. */
  all: boolean;
  env: Environment;
  settings: Settings;
  /** The conversation at hand, wherever its transcript lies. */
  current?: Transcript;
  /** No further transcript is read after this many milliseconds. The next run goes on from there. */
  budgetMs?: number;
}

function recordsIn({ repo, all, env, current }: Scope): Records[] {
  const found = all || !repo ? allTranscripts(env) : transcriptsOf(repo, env);
  const records: Records[] = current
    ? [current, ...found.filter(({ session }) => session !== current.session)]
    : found;
  const bySession = new Map(records.map((each) => [each.session, each]));
  for (const stateDir of new Set([...(repo ? [repo.stateDir] : []), ...(all ? knownStateDirs(env) : [])])) {
    const folder = join(stateDir, LEDGER_FOLDER);
    for (const name of (ifPresent(() => readdirSync(folder)) ?? []).filter((each) =>
      each.endsWith('.jsonl'),
    )) {
      const [session, ledger] = [basename(name, '.jsonl'), join(folder, name)];
      const known = bySession.get(session);
      if (known && !known.ledger) known.ledger = ledger;
      else records.push({ session, ledger, files: [] });
    }
  }
  return records;
}

function stamped(records: Records): Records & { key: string; stamp: string; bornAt: number } {
  const paths = records.ledger ? [records.ledger, ...records.files] : records.files;
  const stats = paths.flatMap((path) => statSync(path, { throwIfNoEntry: false }) ?? []);
  const stamp = stats.map(({ size, ctimeMs }) => `${size}:${ctimeMs}`).join();
  return {
    ...records,
    key: paths[0]!,
    stamp,
    bornAt: Math.min(...stats.map(({ birthtimeMs }) => birthtimeMs)),
  };
}

function saveCache({ repo, all, env }: Scope, content: object): void {
  try {
    const path = repo && !all ? stateFile(repo, CACHE_NAME) : join(dataDir(env), CACHE_NAME);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(path, JSON.stringify(content), { mode: PRIVATE_FILE, fsync: false });
  } catch {
    // On a read-only disk the report is as good, and only the next one slower.
  }
}

/** The account of each conversation. Only those whose files have changed since the last call are read. */
export function accountsIn(scope: Scope): { accounts: SessionAccount[]; unread: number } {
  const { repo, all, env, settings, budgetMs = Infinity } = scope;
  const deadline = Date.now() + budgetMs;
  const prices = priceList(settings);
  const basis = JSON.stringify([
    version,
    PRICES_DATE,
    settings.of(pricesSection()),
    new Date(0).getTimezoneOffset(),
  ]);
  const stored = fieldsOf(
    parseJsonLine(readText(join(repo && !all ? repo.stateDir : dataDir(env), CACHE_NAME)) ?? ''),
  );
  const before = (stored.basis === basis ? fieldsOf(stored.conversations) : {}) as Record<string, Cached>;
  const after: Record<string, Cached> = {};

  function read(records: Records & { stamp: string }, foreign: string[]): Cached {
    const entries = settledEntries(records, env);
    const account = accountOf(entries, prices, new Set(foreign));
    return {
      stamp: records.stamp,
      requests: requestsOf(entries),
      foreign: hashText(foreign.join()),
      account,
    };
  }

  const conversations = recordsIn(scope).map(stamped);
  for (const each of conversations) {
    if (before[each.key]?.stamp === each.stamp) after[each.key] = before[each.key]!;
    else if (Date.now() < deadline) after[each.key] = read(each, []);
  }
  const known = conversations.filter(({ key }) => after[key]).sort((a, b) => a.bornAt - b.bornAt);
  foreignRequests(known.map(({ key }) => after[key]!.requests)).forEach((foreign, place) => {
    const each = known[place]!;
    if (after[each.key]!.foreign !== hashText(foreign.join())) after[each.key] = read(each, foreign);
  });

  if (known.some(({ key }) => after[key] !== before[key]) || known.length !== Object.keys(before).length)
    saveCache(scope, { basis, conversations: after });
  const accounts = known.map(({ key, session }) => ({ session, account: after[key]!.account }));
  return { accounts, unread: conversations.length - known.length };
}
