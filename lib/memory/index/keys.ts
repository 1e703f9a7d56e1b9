import { partsOf, termOf, termsOfWord, wordsOf } from '../../index/words.ts';
import { hashText } from '../../repo/text.ts';
import { SHORTEST_ID, wordsOfNote, type Memory } from '../memories.ts';
import { MAX_WEIGHT } from './format.ts';

/** BM25F, set with evals/recall.ts. Usual lengths are fixed, so that a weight depends on its memory alone. */
const FIELDS = {
  said: { boost: 1.3, usualTerms: 18 },
  answer: { boost: 1, usualTerms: 55 },
  code: { boost: 0.5, usualTerms: 68 },
};
const LENGTH_SHARE = 0.75;
const SATURATION = 1.2;
const START_LETTERS = [4, 5];

/** For an id of a memory or a conversation, or its shortest form. */
export const idKey = (id: string): number => hashText(`#${id}`);
export const successorKey = (supersededId: string): number => hashText(`>${supersededId}`);

/** Words that start alike share these. The longest is last. */
export function startKeys(part: string): number[] {
  return termOf(part) === undefined
    ? []
    : START_LETTERS.filter((count) => part.length >= count).map((count) =>
        hashText(`^${part.slice(0, count)}`),
      );
}

function textsOf(memory: Memory): Record<keyof typeof FIELDS, string> {
  if (memory.kind !== 'turn') return { said: wordsOfNote(memory), answer: '', code: memory.code?.path ?? '' };
  const files = [...memory.changed, ...memory.read].flatMap(({ path, symbols = [] }) => [path, ...symbols]);
  const code = [...files, ...memory.commands.map(({ command }) => command)].join(' ');
  return { said: memory.asked, answer: memory.answer, code };
}

function idKeysOf(memory: Memory): number[] {
  const { id, session } = memory;
  const ids = [id.slice(0, SHORTEST_ID), ...(session ? [session.slice(0, SHORTEST_ID), session] : [])];
  const supersedes = memory.kind !== 'turn' && memory.supersedes;
  return [...ids.map(idKey), ...(supersedes ? [successorKey(supersedes)] : [])];
}

const known = new Map<string, { terms: number; keys: number[] }>();

function analysed(word: string): { terms: number; keys: number[] } {
  if (!known.has(word)) {
    const terms = termsOfWord(word);
    known.set(word, { terms: terms.length, keys: [...terms, ...partsOf(word).flatMap(startKeys)] });
  }
  return known.get(word)!;
}

/** The keys that a memory is filed under, each with its weight. */
export function keysOf(memory: Memory): Map<number, number> {
  const weights = new Map<number, number>();
  for (const [field, text] of Object.entries(textsOf(memory))) {
    const { boost, usualTerms } = FIELDS[field as keyof typeof FIELDS];
    const words = wordsOf(text).map(analysed);
    const length = words.reduce((sum, { terms }) => sum + terms, 0);
    const worth = boost / (1 - LENGTH_SHARE + (LENGTH_SHARE * length) / usualTerms);
    for (const { keys } of words) for (const key of keys) weights.set(key, (weights.get(key) ?? 0) + worth);
  }
  weights.forEach((count, key) => weights.set(key, Math.ceil((MAX_WEIGHT * count) / (count + SATURATION))));
  for (const key of idKeysOf(memory)) weights.set(key, 0);
  return weights;
}
