import type { Format } from '../line.ts';

export const goTrace: Format = {
  roles: {
    library: /^\t\S*\/(?:go[\d.-]*(?:\/[\d.]+\/\w+)?\/src|pkg\/mod)\/\S+\.(?:go|s):\d+/,
    frame: /^\t\S+\.go:\d+(?: \+0x[\da-f]+)?$/,
  },
  block: {
    start: /^(?:panic|fatal error): /,
    end: /^(?:FAIL|exit status|ok )|^(?!goroutine |created by |\[signal |\s|\S+\(.*\)$)/,
  },

  /** A frame is two lines: the function, then its place. */
  focus(lines) {
    lines.forEach(({ role, text }, at) => {
      if (at > 0 && role === 'library' && /^\t\S+\.(?:go|s):/.test(text)) lines[at - 1]!.role = 'library';
    });
  },
};
