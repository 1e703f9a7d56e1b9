import type { Format } from '../line.ts';

/** Jest and Vitest. */
export const jest: Format = {
  roles: {
    noise:
      /^\s*● Console$|^⎯+(?:\[\d+\/\d+\]⎯*| Failed (?:Tests|Suites) \d+ ⎯+)?$|^[^|]{1,80}(?:\| +[\d.]+ ){4}\|/,
    summary: /^\s*(?:Test Suites:|Tests:?|Test Files|Snapshots:) +[1-9]\d* failed/,
    heading: /^\s*● \S|^⎯+ (?:Unhandled Rejection|Uncaught Exception|Startup Error) ⎯+$/,
    library: /^ ❯ .*(?:node_modules|node:).*:\d+$/,
    frame: /^ ❯ .*:\d+:\d+$/,
    detail: /^\s+expect\(.*\)\.\w|^\s+Cannot find module '|^\s+thrown: /,
  },
  block: { start: /^ FAIL {2}\S|^⎯+ Un\w+ \w+ ⎯+$/, end: /^⎯|^ FAIL {2}|^ Test Files / },
};
