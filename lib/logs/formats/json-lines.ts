import { parseJsonLine } from '../../repo/state.ts';
import type { Format } from '../line.ts';

const LEVEL = /^(?:level|lvl|severity|levelname|log\.level|@l)$/;
const MESSAGE = /^(?:msg|message|event|@mt?)$/;
const CAUSE = /^(?:err|error|exception|exc_info|reason|cause|stack|stacktrace|stack_trace)$/;
const UNTELLING = /^(?:@?t|ts|time|@?timestamp|asctime|pid|hostname|v)$/;
/** As Pino and Bunyan number them, in tens. */
const NUMBERED = ['TRACE', 'TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'FATAL'];

function spelt(value: unknown): string {
  return typeof value === 'string' && /^[\w./:@-]+$/.test(value) ? value : JSON.stringify(value);
}

/** Puts level, message and cause first, so that they survive when a long record is cut. */
export const jsonLines: Format = {
  unwrap(text) {
    const record = text.startsWith('{"') && text.endsWith('}') ? parseJsonLine(text) : undefined;
    if (!record) return text;
    const fields = Object.entries(record).filter(([name]) => !UNTELLING.test(name));
    const [level, message] = [LEVEL, MESSAGE].map((names) => fields.find(([name]) => names.test(name)));
    if (!level || !message) return text;
    const rest = fields
      .filter((field) => field !== level && field !== message)
      .sort(([a], [b]) => Number(CAUSE.test(b)) - Number(CAUSE.test(a)));
    return [
      NUMBERED[Math.floor(level[1] / 10)] ?? spelt(level[1]).toUpperCase(),
      JSON.stringify(message[1]).replace(/^"|"$/g, '').replaceAll('\\"', '"'),
      ...rest.map(([name, value]) => `${spelt(name)}=${spelt(value)}`),
    ].join(' ');
  },
};
