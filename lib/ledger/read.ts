import { pathNamer } from '../host/activity.ts';
import { readSteps, type Step } from '../host/transcript.ts';
import { offsetIn, type Offsets } from '../host/unread.ts';
import type { Environment } from '../repo/home.ts';
import { readJsonLines } from '../repo/state.ts';
import { LEDGER_VERSION } from './book.ts';
import { distinct, entriesOf, type Entry } from './entries.ts';
import { settle, type Settled } from './settle.ts';

/** Where one conversation is on record. Either part may be missing. */
export interface Records {
  session: string;
  ledger?: string;
  /** Its transcript's files. */
  files: string[];
}

/** The type of the field that each kind cannot do without. */
const REQUIRED: Record<Entry['kind'], [field: string, type: string]> = {
  booking: ['feature', 'string'],
  request: ['usage', 'object'],
  prompt: ['id', 'string'],
  call: ['paths', 'object'],
  result: ['chars', 'number'],
  compaction: ['agent', 'string'],
  mark: ['offsets', 'object'],
};

function isEntry(record: unknown): record is Entry {
  const fields = record as Record<string, unknown>;
  const [field, type] = Object.hasOwn(REQUIRED, String(fields.kind))
    ? REQUIRED[fields.kind as Entry['kind']]
    : [];
  return (
    fields.v === LEDGER_VERSION &&
    typeof fields.at === 'number' &&
    !!field &&
    fields[field] !== null &&
    typeof fields[field] === type
  );
}

/** The ledger's entries, then what the transcript has gained since, all settled. */
export function settledEntries({ ledger, files }: Records, env: Environment): Settled[] {
  const booked = ledger ? readJsonLines(ledger).filter(isEntry) : [];
  const offsets: Offsets = {};
  for (const entry of booked) if (entry.kind === 'mark') Object.assign(offsets, entry.offsets);
  function* unread(): Generator<Step> {
    for (const file of files) yield* readSteps(file, { offset: offsetIn(file, offsets) });
  }
  return settle(distinct([...booked, ...entriesOf(unread(), pathNamer(env))]));
}
