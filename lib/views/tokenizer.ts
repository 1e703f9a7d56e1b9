import ranks from 'gpt-tokenizer/bpeRanks/o200k_base';
import { GptEncoding } from 'gpt-tokenizer/GptEncoding';

/**
 * Only the commonest tokens are loaded, in a seventh of the time. Pairs merge in the order of their rank, so with
 * fewer ranks the merging stops earlier, and the count is never lower.
 */
export const COMMON_TOKENS = 32_000;
const encoding = GptEncoding.getEncodingApi('o200k_base', () => ranks.slice(0, COMMON_TOKENS));

/** The tokenizer is quadratic in the length of a word, so a long run counts as one token a byte. */
const LONG_RUN = /\p{L}{200,}|[^\s\p{L}\p{N}]{200,}|\s{200,}/gu;

/** A text's tokens in the o200k vocabulary, or more. */
export function countO200k(text: string): number {
  let runBytes = 0;
  const rest = text.replace(LONG_RUN, (run) => {
    runBytes += Buffer.byteLength(run) + 2;
    return '\n';
  });
  return encoding.countTokens(rest, { disallowedSpecial: new Set() }) + runBytes;
}
