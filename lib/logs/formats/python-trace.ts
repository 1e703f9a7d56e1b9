import type { Format } from '../line.ts';

export const pythonTrace: Format = {
  /** The source line under a frame is no message, whatever its words, and the line after the last one is. */
  focus(lines) {
    let frame;
    for (const line of lines) {
      if (/^\s+File ".*", line \d+/.test(line.text)) frame = line;
      else if (frame && /^ {4}/.test(line.text)) line.role = frame.role === 'library' ? 'library' : 'plain';
      else {
        if (frame && /^[A-Za-z_][\w.]*(?::|$)/.test(line.text)) line.role = 'error';
        frame = undefined;
      }
    }
  },
};
