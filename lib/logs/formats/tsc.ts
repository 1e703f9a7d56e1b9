import type { Format } from '../line.ts';

export const tsc: Format = {
  roles: {
    summary: /^Found [1-9]\d* errors?\b/,
    error: /^\S.*(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+: /,
  },
  // With --pretty the source follows, unindented.
  block: { start: /:\d+:\d+ - error TS\d+: /, end: /^(?!\d+ |\s)/ },
};
