import type { Format } from '../line.ts';

export const pytest: Format = {
  roles: {
    noise:
      /^\d+\.\d\ds (?:call|setup|teardown) |^(?:_ ){10}|^-- Docs: https:|^=+ (?:FAILURES|ERRORS|short test summary info|slowest .*) =+$/,
    heading: /^_+ (?!summary |coverage: |_ )\S.* _+$|^ERROR \S+\.py\b/,
    frame: /^\S+\.py:\d+:(?: in \S+)?$/,
    detail: /^E(?: {2,}|$)|^> {3,}\S/,
    error: /^\S+\.\w+:\d+: \w*(?:Error|Exception|Failed|Failure)$|^INTERNALERROR> \w+:|^!{3,} .* !{3,}$/,
  },
  block: { start: /^_+ \S.* _+$/, end: /^_+ (?!_ )\S.* _+$|^={3,} .* ={3,}$|^##\[/ },
};
