import type { Format } from '../line.ts';

/** `go test`, `go build` and `go vet`. */
export const go: Format = {
  roles: {
    pass: /^=== (?:RUN|PAUSE|CONT|NAME) |^\? +\t\S+\t\[no test files\]/,
    noise: /^go: downloading /,
    verdict: /^FAIL$/,
    summary: /^FAIL\t\S+(?:\t[\d.]+s| \[\w+ failed\])/,
    detail: /^\s+(?:Error Trace|Error|Messages): *\t/,
    error: /^(?:vet: )?\S+\.go:\d+:\d+: /,
  },

  /** With -v, a test's messages come before its name and look like those of a test that passed. */
  focus(lines) {
    let failed = false;
    for (const line of lines.toReversed()) {
      const result = /^\s*--- (FAIL|PASS|SKIP): /.exec(line.text)?.[1];
      if (result) failed = result === 'FAIL';
      else if (failed && /^\s+\w+_test\.go:\d+: /.test(line.text)) line.role = 'detail';
    }
  },
};
