import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { estimateTokens } from '../host/tokens.ts';

/** Claude's vocabulary is not public. Its older ones take up to this many tokens for each of o200k's. */
const MARGIN = 1.15;
/** The tokenizer is quadratic in the length of a word, so a long run counts as one token a byte. */
const LONG_RUN = /\p{L}{200,}|[^\s\p{L}\p{N}]{200,}|\s{200,}/gu;

/** The dearer of two counts: by size, which suits ordinary code, and by a real tokenizer, which catches dense text. */
export function cautiousTokens(text: string): number {
  let runBytes = 0;
  const rest = text.replace(LONG_RUN, (run) => {
    runBytes += Buffer.byteLength(run) + 2;
    return '\n';
  });
  return Math.max(
    estimateTokens(text),
    Math.ceil((countTokens(rest, { disallowedSpecial: new Set() }) + runBytes) * MARGIN),
  );
}

export function fitsBudget(text: string, budget: number): boolean {
  return estimateTokens(text) <= budget && cautiousTokens(text) <= budget;
}

/** The least number from 0 to `most` that holds, where those above it hold too. Undefined when `most` does not. */
export function leastThat(holds: (count: number) => boolean, most: number): number | undefined {
  if (!holds(most)) return undefined;
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return high;
}
