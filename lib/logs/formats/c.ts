import type { Format } from '../line.ts';

/** GCC, Clang, MSVC, their linkers and the build tools that run them. */
export const c: Format = {
  roles: {
    noise: /^make(?:\[\d+\])?: (?:Entering|Leaving) directory|^\[ *\d+%\] Built target/,
    verdict: /^ninja: build stopped|^-- Configuring incomplete/,
    error:
      /: (?:multiple definition of|undefined symbol)|^Undefined symbols for |\bld: (?:cannot find|.*: in function )|\berror (?:C|LNK)\d{4}\b/,
  },
  block: { start: /^\S+:\d+:\d+: (?:fatal error|error|warning): /, end: /^(?!\s|\S+:\d+:\d+: note: )/ },
};
