import type { Format } from '../line.ts';

export const rustTrace: Format = {
  roles: {
    library:
      /^\s+\d+: +(?:0x[\da-f]+ - )?<?(?:std|core|alloc|test|tokio|__rustc|rust_begin_unwind)\b|^\s+at \S*(?:\/rustc\/|\.cargo\/registry\/|\/rustlib\/)/,
  },
  // The message follows on lines of its own, unindented.
  block: { start: /^thread '.* panicked at .*:$/, end: /^(?:note: |thread '|test |error|failures:|---- )/ },
};
