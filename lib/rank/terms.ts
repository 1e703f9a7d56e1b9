import type { Index, PostingRange } from '../index/reader.ts';
import { Field } from '../index/words.ts';
import { evaluate, rowOf, type Inputs, type Network } from './network.ts';
import { newTerm, type Prompt, type PromptTerm } from './prompt.ts';

/** A term of the prompt that the repository has. */
export interface Term extends PromptTerm {
  /** By field. The definition field holds the spelling that the fewest files define. */
  ranges: (PostingRange | undefined)[];
  /** By field: the inverse document frequency, or 0 where no file has it. */
  rarity: number[];
  definition: number | undefined;
  /** The commits whose subject has it. */
  commits: Uint16Array | undefined;
  /** How much it says about where to look, apart from its rarity. */
  importance: number;
  /** Importance times rarity. */
  weight: number;
  /** It is used outside pasted code. */
  isProse: boolean;
  /** It stands for a name of several words. */
  isIdentifier: boolean;
  /** It is written as code would write it. */
  isExact: boolean;
  /** For a term that only an earlier prompt has: how many prompts ago, and how much this prompt says without it. */
  carried: { age: number; rival: number } | undefined;
}

/** The weightiest terms of a prompt, as hashes. A follow-up such as "now test it" leans on those before it. */
export type Topic = readonly number[];

/** Each look-up is two reads of the index, and each kept term a search in every contender and a bit in a small integer. */
const MAX_LOOKUPS = 90;
const MAX_TERMS = 30;
const TOPIC_TERMS = 20;
export const TOPICS_CARRIED = 3;

export function rarityOf(count: number, total: number): number {
  return count === 0 ? 0 : Math.log(1 + (total - count + 0.5) / (count + 0.5));
}

function filesIn({ ranges }: Term, field: number): number {
  return ranges[field]?.count ?? 0;
}

export const TERM_INPUTS: Inputs<{ term: Term; prompt: Prompt; index: Index }> = {
  rarity: ({ term, index }) => term.rarity[Field.text]! / rarityOf(1, index.summary.files),
  repeats: ({ term }) => Math.log(term.count) / 2,
  'in code': ({ term }) => term.codeCount / term.count,
  'in code and prose': ({ term }) => term.codeCount > 0 && term.codeCount < term.count,
  'in a form': ({ term }) => term.formCount / term.count,
  'in scope': ({ term }) => term.inScope,
  lateness: ({ term }) => Math.log1p(term.position) / 5,
  'in title': ({ term }) => term.inTitle,
  compound: ({ term }) => term.isCompound,
  joined: ({ term }) => term.isJoined,
  quoted: ({ term }) => term.isQuoted,
  capitalised: ({ term }) => term.isCapitalised,
  letters: ({ term }) => Math.log1p(term.letters) / 3,
  'in names': ({ term }) => filesIn(term, Field.name) > 0,
  'share in names': ({ term }) =>
    Math.sqrt(Math.min(1, filesIn(term, Field.name) / (1 + filesIn(term, Field.text)))),
  'in paths': ({ term }) => filesIn(term, Field.path) > 0,
  defined: ({ term }) => term.definition !== undefined,
  // Words such as "fix" are common in commit subjects and rare in code: they describe work, not a place.
  'talk of work': ({ term, index }) =>
    Math.max(
      0,
      Math.log(
        (((term.commits?.length ?? 0) + 0.1) / (index.commitCount + 20)) *
          (index.summary.files / (1 + filesIn(term, Field.text))) *
          30,
      ),
    ) / 3,
  'prompt length': ({ prompt }) => Math.log1p(prompt.wordCount) / 5,
  carried: ({ term }) => term.carried !== undefined,
  'carried long': ({ term }) => Math.log(term.carried?.age ?? 1),
  'carried against a clear prompt': ({ term }) => term.carried?.rival ?? 0,
};

function lookUp(promptTerm: PromptTerm, index: Index, carried?: Term['carried']): Term | undefined {
  const ranges = index.ranges(promptTerm.term, Field.path + 1);
  const commits = index.commitsWith(promptTerm.term);
  if (ranges.length === 0 && !(commits && promptTerm.inTitle)) return undefined;
  let definition: number | undefined;
  for (const key of ranges[Field.name] ? promptTerm.definitions.slice(0, 3) : []) {
    const [range] = index.ranges(key);
    if (!range || range.count >= (ranges[Field.definition]?.count ?? Infinity)) continue;
    ranges[Field.definition] = range;
    definition = key;
  }
  const rarity = [0, 1, 2, 3].map((field) => rarityOf(ranges[field]?.count ?? 0, index.summary.files));
  return Object.assign(promptTerm, {
    ranges,
    rarity,
    definition,
    commits,
    importance: 1,
    weight: 0,
    isProse: promptTerm.count > promptTerm.codeCount,
    isIdentifier: promptTerm.isCompound || promptTerm.isJoined,
    isExact: promptTerm.isCompound || promptTerm.isQuoted,
    carried,
  });
}

function urgency({ inTitle, isJoined, isCompound, count, formCount, position }: PromptTerm): number {
  return (
    (inTitle ? 10 : 0) +
    (isJoined ? -1 : 0) +
    (isCompound ? 2 : 0) +
    Math.log(count - 0.9 * formCount) -
    position / 300
  );
}

function carriedTerms(earlier: readonly Topic[], prompt: Prompt, own: readonly Term[], index: Index): Term[] {
  const rival = Math.log1p(
    own.reduce((sum, { weight }) => sum + weight, 0) / rarityOf(1, index.summary.files),
  );
  const seen = new Set(prompt.terms.keys());
  return earlier
    .slice(-TOPICS_CARRIED)
    .reverse()
    .flatMap((topic, before) =>
      topic.flatMap((term, position) => {
        if (seen.has(term)) return [];
        seen.add(term);
        const word = { ...newTerm(term, position, false), count: 1, isJoined: false };
        return lookUp(word, index, { age: before + 1, rival }) ?? [];
      }),
    );
}

/** The terms that the index has, the weightiest first. `earlier` is oldest first. */
export function weighTerms(
  prompt: Prompt,
  earlier: readonly Topic[],
  index: Index,
  network: Network,
): Term[] {
  function weigh(term: Term): Term {
    term.importance = Math.exp(
      evaluate(network, rowOf(network.inputs, TERM_INPUTS, { term, prompt, index })),
    );
    term.weight = term.importance * (term.rarity[Field.text] || term.rarity[Field.path]!);
    return term;
  }
  const wanted = [...prompt.terms.values()];
  if (wanted.length > MAX_LOOKUPS) wanted.sort((a, b) => urgency(b) - urgency(a)).length = MAX_LOOKUPS;
  const own = wanted.flatMap((term) => lookUp(term, index) ?? []).map(weigh);
  // A prompt with no word of the repository has nothing to follow up, and one that is full has no room.
  const carried = own.length > 0 && own.length < MAX_TERMS ? carriedTerms(earlier, prompt, own, index) : [];
  return [...own, ...carried.map(weigh)].sort((a, b) => b.weight - a.weight).slice(0, MAX_TERMS);
}

export function topicOf(terms: readonly Term[]): Topic {
  return terms.flatMap(({ term, carried }) => (carried ? [] : term)).slice(0, TOPIC_TERMS);
}
