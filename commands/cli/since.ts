import { dayOf } from '../../lib/ledger/totals.ts';
import { Failure } from '../../lib/repo/failure.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

/** A parser for `--since`, which gives the first day to count. `7d` is today and the six days before. */
export function sinceDay(now: number): (text: string) => string {
  return (text) => {
    const [, count, unit] = /^([1-9]\d{0,3})([dw])$/.exec(text) ?? [];
    if (count) return dayOf(now - (Number(count) * (unit === 'w' ? 7 : 1) - 1) * DAY_MS);
    if (/^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text)) return text;
    throw new Failure(
      `--since takes a date such as 2027-01-31, or days or weeks such as 7d or 2w, not "${text}"`,
      2,
    );
  };
}
