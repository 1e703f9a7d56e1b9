import type { Format } from '../line.ts';

/** npm, pnpm, Yarn, pip, uv and apt. */
export const packages: Format = {
  roles: {
    noise:
      /^npm (?:http|timing|sill|verb|notice)|^Progress: resolved |^\[notice\] |^info Visit https:|^\(Reading database|^npm (?:error|ERR!)$|^A complete log of this run|packages? (?:is|are) looking for funding|^ {2}run `npm fund`/,
    tally:
      /^(?:added|removed|changed|up to date).* in \d|^Successfully installed |^Done in \d|^(?:found )?\d+ (?:\w+ severity )?vulnerabilit/,
    warning: /^npm (?:warn|WARN) /,
    error:
      /^(?:code (?:E[A-Z\d]+|\d+)$|command (?:sh|failed)|notarget |404 |ERESOLVE |Missing(?: script)?: )|^E: \S|^\s*╰─> /,
  },
};
