import { estimateTokens } from '../host/tokens.ts';

/** Claude's vocabulary is not public. An older one took up to about this many tokens for each of o200k's. */
const MARGIN = 1.15;

export interface Budget {
  /** The dearer of two counts: by size, which suits ordinary code, and by a tokenizer, which catches dense text. */
  count(text: string): number;
  fits(text: string): boolean;
}

export async function budgetOf(tokens: number): Promise<Budget> {
  const { countO200k } = await import('./tokenizer.ts');
  const count = (text: string): number =>
    Math.max(estimateTokens(text), Math.ceil(countO200k(text) * MARGIN));
  return { count, fits: (text) => estimateTokens(text) <= tokens && count(text) <= tokens };
}
