import type { Index, IndexedFile } from '../index/reader.ts';
import { moduleSegments } from '../index/words.ts';
import { matchFile, type Match } from './match.ts';
import { fitsOf, type Fit } from './mentions.ts';
import type { Network } from './network.ts';
import { passagesOf, wordOrderOf, type Passages, type WordOrder } from './passages.ts';
import { readPrompt, type Prompt } from './prompt.ts';
import { retrieve } from './retrieve.ts';
import { weighTerms, type Term, type Topic } from './terms.ts';
import { companionVotes, mentionVotes, subjectVotes, type Seed, type Votes } from './votes.ts';

/** What the conversation so far tells. */
export interface Background {
  /** The files that the agent has in its context, oldest first. They are never candidates. */
  open: readonly string[];
  /** The number of prompts before this one. */
  turn: number;
  /** Of the prompts that the agent still has in its context, oldest first. */
  topics: readonly Topic[];
}

/** A file that passed the first stage. */
export interface Contender extends Match {
  /** The last segment of its module. */
  name: string;
  passages: Passages;
  mentions: Fit[];
  commits: Uint16Array;
}

/** All that the signals look at. */
export interface Search {
  index: Index;
  prompt: Prompt;
  background: Background;
  terms: Term[];
  /** The weight of all terms, and of those in the title. */
  weight: number;
  titleWeight: number;
  wordOrder: WordOrder;
  inPlay: Seed[];
  votes: { subjects: Votes; companions: Votes };
  /** The best match first. */
  contenders: Contender[];
}

const MAX_OPEN_SEEDS = 8;
const MAX_CHANGED_SEEDS = 5;
/** What each kind of vote can add in the first stage, as a share of the best score. Set by evals/ranking.ts. */
const SUPPORT = { mentions: 0.6, subjects: 0.3, companions: 0.5 };

function filesInPlay(open: readonly IndexedFile[], index: Index): Seed[] {
  const latest = open.slice(-MAX_OPEN_SEEDS);
  const changed = index.summary.changed
    .filter((id) => !latest.some((file) => file.id === id))
    .slice(0, MAX_CHANGED_SEEDS);
  const files = [...latest, ...changed.map((id) => index.file(id))];
  return files.map((file) => ({ file, weight: 1 / Math.sqrt(files.length) }));
}

export function contenderOf(
  file: IndexedFile,
  search: Search,
  record = search.index.record(file),
): Contender {
  const { index, terms, wordOrder, prompt } = search;
  const match = matchFile(file, record, terms, index.summary.averageLength);
  const segments = moduleSegments(file.path);
  return Object.assign(match, {
    name: segments.at(-1)!,
    passages: passagesOf(match, wordOrder),
    mentions: fitsOf(prompt.mentions, file.path, segments),
    commits: index.commitsOf(file.id),
  });
}

export function searchFor(text: string, index: Index, background: Background, termNetwork: Network): Search {
  const prompt = readPrompt(text);
  const terms = weighTerms(prompt, background.topics, index, termNetwork);
  const open = background.open.flatMap((path) => index.find(path) ?? []);
  const inPlay = filesInPlay(open, index);
  const votes = { subjects: subjectVotes(terms, index), companions: companionVotes(inPlay, index) };
  const search: Search = {
    index,
    prompt,
    background,
    terms,
    weight: terms.reduce((sum, { weight }) => sum + weight, 0),
    titleWeight: terms.reduce((sum, { weight, inTitle }) => sum + (inTitle ? weight : 0), 0),
    wordOrder: wordOrderOf(prompt, terms),
    inPlay,
    votes,
    contenders: [],
  };

  const mentioned = mentionVotes(prompt.mentions, index);
  if (terms.length + mentioned.size === 0) return search;
  const support = [
    { votes: mentioned, share: SUPPORT.mentions },
    { votes: votes.subjects, share: SUPPORT.subjects },
    { votes: votes.companions, share: SUPPORT.companions },
  ];
  // A file that has none of the words needs more of a reason than a change in the working tree.
  const hasReason = ({ hits, file }: Contender): boolean =>
    hits.length > 0 || open.length > 0 || votes.subjects.has(file.id) || mentioned.has(file.id);
  search.contenders = retrieve(
    terms,
    index,
    support,
    open.map(({ id }) => id),
  )
    .map((id) => contenderOf(index.file(id), search))
    .filter(hasReason)
    .sort((a, b) => b.score - a.score);
  return search;
}
