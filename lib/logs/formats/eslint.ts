import type { Format } from '../line.ts';

export const eslint: Format = {
  roles: {
    noise: /potentially fixable with the `--fix` option/,
    summary: /^✖ \d+ problems? \([1-9]/,
    tally: /^✖ \d+ problems? \(0 errors/,
    error: /^Oops! Something went wrong|^ESLint (?:couldn't find|found too many warnings)/,
  },
};
