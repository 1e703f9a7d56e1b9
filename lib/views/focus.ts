import type { Fact } from '../host/conversation.ts';
import { termsOfWord, wordsOf } from '../index/words.ts';
import { hashText } from '../repo/text.ts';

export type FocusSource = 'prompt' | 'search' | 'failure';
/** A line, in a file known by the hash of its name. */
type Spot = [file: number, line: number];

declare module '../host/conversation.ts' {
  interface Facts {
    /** What a prompt, a search or a failed command points to. `terms` are word hashes in base64: no text is kept. */
    focus: { source: FocusSource; terms: string; spots: Spot[] };
  }
}

const MAX_TEXT_CHARS = 30_000;
const MAX_TERMS = 800;
const MAX_SPOTS = 40;
/** `cart.py:12`, `cart.ts(12,3)`, `cart.py#L12`, `"cart.py", line 12`. */
const SPOT = /(?<![\w.-])([\w.-]{1,100}\.\w{1,4})(?:[:(]|#L|"?,? lines? )(\d{1,6})\b/g;

export function fileKey(path: string): number {
  return hashText(path.slice(path.search(/[^\\/]*$/)));
}

export function spotsIn(text: string): Spot[] {
  return Array.from(text.slice(0, MAX_TEXT_CHARS).matchAll(SPOT), ([, name = '', line]) => [
    fileKey(name),
    Number(line),
  ]);
}

export function distinctTerms(text: string): number[] {
  const words = new Set(wordsOf(text.slice(0, MAX_TEXT_CHARS)));
  return [...new Set([...words].flatMap(termsOfWord))].slice(0, MAX_TERMS);
}

export function focusFacts(source: FocusSource, words: string, spots: Spot[]): Fact[] {
  const terms = Buffer.from(Uint32Array.from(distinctTerms(words)).buffer).toString('base64');
  return terms || spots.length > 0
    ? [{ kind: 'focus', source, terms, spots: spots.slice(0, MAX_SPOTS) }]
    : [];
}

export function termsIn(facts: readonly { terms: string }[]): Set<number> {
  const lists = facts.map(
    ({ terms }) => new Uint32Array(Uint8Array.from(Buffer.from(terms, 'base64')).buffer),
  );
  return new Set(lists.flatMap((list) => [...list]));
}
