import type { Format } from '../line.ts';

export const nodeTrace: Format = {
  roles: {
    noise: /^Node\.js v\d+\.|^\(Use `node --trace-/,
    library: /^\s+at (?:async )?(?:Promise\.\w+ \(index \d+\)|.*\(native\))|^node:internal\/\S+:\d+$/,
  },
};
