import type { Format } from '../line.ts';

export const docker: Format = {
  roles: {
    noise:
      /^#\d+ (?:DONE \d|CACHED$|sha256:|extracting |resolve |transferring |\.\.\.$|\[internal\] )|^[\da-f]{12}: (?:Pull|Waiting|Verifying|Download|Already|Extracting)|^ ---> /,
    heading: /^ > \[.*\] .*:$/,
    detail: /^ +\d+ \| >>> /,
    frame: /^\S*Dockerfile\S*:\d+$/,
  },
  block: { start: /^ > \[.*\] .*:$/, end: /^------$/ },

  /** BuildKit puts the step and the seconds since its start before each line of output. */
  unwrap: (text) => text.replace(/^(?:#\d+ \d+\.\d+|\d+\.\d{3})(?: |$)/, ''),
};
