import { redact } from '../repo/secrets.ts';

// eslint-disable-next-line no-control-regex
const INVISIBLE = /[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
/** Our own tag, and those that the client gives a meaning. */
const TAG =
  /<(?=\s*\/?\s*(?:skimline|system|task-notification|command-|local-command|function_|antml|user-prompt))/gi;

/** A path, symbol or subject as one line: control characters are spelt out, so that it cannot start another. */
export function inline(text: string): string {
  return text.replace(INVISIBLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Repository text with secrets removed, and no tag that could end our block or pose as the client's. */
export function asData(text: string): string {
  return redact(text).replace(TAG, '&lt;');
}

/** Text for the model, in a block that nothing inside it can close. */
export function block(lines: readonly string[]): string {
  return `<skimline>\n${asData(lines.join('\n'))}\n</skimline>`;
}
