import type { Format } from '../line.ts';

export const cargo: Format = {
  roles: {
    noise: /^note: (?:run with `RUST_BACKTRACE|Some details are omitted)|^running \d+ tests?$/,
    verdict: /^error: (?:could not compile|test failed, to rerun)/,
    tally: /^\s+Finished .* in \d|^warning: `.*` \(.*\) generated \d+ warning/,
    heading: /^---- .* stdout ----$/,
  },
  block: { start: /^---- .* stdout ----$/, end: /^---- .* stdout ----$|^failures:$|^test result: / },
};
