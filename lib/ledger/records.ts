import { readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { allTranscripts, transcriptsOf, type Transcript } from '../host/transcript-files.ts';
import { ifPresent } from '../repo/failure.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { LEDGER_FOLDER } from './book.ts';
import type { Records } from './read.ts';
import { knownStateDirs } from './repositories.ts';

export interface Scope {
  repo: Repo | undefined;
  /** Every repository, not only `repo`. */
  all: boolean;
  env: Environment;
  /** The conversation at hand, wherever its transcript lies. */
  current?: Transcript;
}

export interface StampedRecords extends Records {
  /** The path of its first file. */
  key: string;
  /** Changes when one of its files does. */
  stamp: string;
  bornAt: number;
}

const SUFFIX = '.jsonl';

function ledgersIn(stateDir: string): [session: string, path: string][] {
  const folder = join(stateDir, LEDGER_FOLDER);
  const names = (ifPresent(() => readdirSync(folder)) ?? []).filter((name) => name.endsWith(SUFFIX));
  return names.map((name) => [name.slice(0, -SUFFIX.length), folder + sep + name]);
}

function stamped({ session, ledger, files }: Records): StampedRecords {
  const paths = ledger ? [ledger, ...files] : files;
  const records = { session, ledger, files, key: paths[0]!, stamp: '', bornAt: Infinity };
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    records.stamp += `${stats?.size}:${stats?.ctimeMs},`;
    records.bornAt = Math.min(records.bornAt, stats?.birthtimeMs ?? Infinity);
  }
  return records;
}

/** Pairs the transcripts with their ledgers. The conversation at hand is first. */
export function recordsIn({ repo, all, env, current }: Scope): StampedRecords[] {
  const stateDirs = new Set([...(repo ? [repo.stateDir] : []), ...(all ? knownStateDirs(env) : [])]);
  const ledgers = [...stateDirs].flatMap(ledgersIn);
  const found =
    all || !repo
      ? allTranscripts(env)
      : transcriptsOf(repo, env, new Set(ledgers.map(([session]) => session)));
  const records: Records[] = current
    ? [current, ...found.filter(({ session }) => session !== current.session)]
    : found;
  const bySession = new Map(records.map((each) => [each.session, each]));
  for (const [session, ledger] of ledgers) {
    const known = bySession.get(session);
    if (known && !known.ledger) known.ledger = ledger;
    else records.push({ session, ledger, files: [] });
  }
  return records.map(stamped);
}
