import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

/** The tokenizer is quadratic in the length of a word, so a long run counts as one token a byte. */
const LONG_RUN = /\p{L}{200,}|[^\s\p{L}\p{N}]{200,}|\s{200,}/gu;

/** A text's tokens in the o200k vocabulary, or more. */
export function countO200k(text: string): number {
  let runBytes = 0;
  const rest = text.replace(LONG_RUN, (run) => {
    runBytes += Buffer.byteLength(run) + 2;
    return '\n';
  });
  return countTokens(rest, { disallowedSpecial: new Set() }) + runBytes;
}
