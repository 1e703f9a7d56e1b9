import { partsOf, termOf, termsOfWord, wordsOf } from '../index/words.ts';
import { startKeys } from './index/keys.ts';
import { synonymsOf } from './synonyms.ts';

/** The keys that can stand for one word of a query, each with how far it does. */
export type Forms = Map<number, number>;

/** Set with evals/recall.ts. */
const WORTH = { own: 1, synonym: 0.8, sameStart: 0.8, respelt: 0.6 };
const MAX_WORDS = 64;
const MAX_RESPELT_WORDS = 4;
/** In a shorter word, one letter more often makes another word than a slip. */
const MAY_BE_MISSPELT = /^[a-z]{6,20}$/;

/** All that differ by one letter, or by a swap of two. */
function respellings(word: string): string[] {
  return [...word].flatMap((letter, at) => {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    const written = [...'abcdefghijklmnopqrstuvwxyz'].flatMap((other) => [other, other + letter]);
    return [
      ...['', ...written].map((middle) => before + middle + after),
      before + after.slice(0, 1) + letter + after.slice(1),
    ];
  });
}

/** A word that no memory has is also tried in other spellings. */
export function formsIn(query: string, isKnown: (key: number) => boolean): Forms[] {
  const words = wordsOf(query);
  const parts = new Map(words.flatMap(partsOf).map((part) => [termOf(part), part]));
  let respelt = 0;
  return [...new Set(words.flatMap(termsOfWord))].slice(0, MAX_WORDS).map((term) => {
    const part = parts.get(term) ?? '';
    const isSlip = MAY_BE_MISSPELT.test(part) && !isKnown(term) && respelt++ < MAX_RESPELT_WORDS;
    const keys: Record<keyof typeof WORTH, number[]> = {
      respelt: isSlip
        ? respellings(part)
            .flatMap((each) => termOf(each) ?? [])
            .filter(isKnown)
        : [],
      sameStart: startKeys(part).slice(-1),
      synonym: synonymsOf(term),
      own: [term],
    };
    return new Map(
      Object.entries(keys).flatMap(([kind, each]) =>
        each.map((key) => [key, WORTH[kind as keyof typeof WORTH]]),
      ),
    );
  });
}
