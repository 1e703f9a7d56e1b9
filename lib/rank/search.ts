import type { Index, IndexedFile } from '../index/reader.ts';
import { matchFile, totalWeight, type Match } from './match.ts';
import type { Network } from './network.ts';
import { passagesOf, wordOrderOf, type Passages, type WordOrder } from './passages.ts';
import { readPrompt, type Prompt } from './prompt.ts';
import { retrieve } from './retrieve.ts';
import { weighTerms, type Term } from './terms.ts';
import { companionVotes, mentionVotes, subjectVotes, type Votes } from './votes.ts';

/** What the conversation so far tells. */
export interface Background {
  /** The files that the agent has in its context, oldest first. They are never candidates. */
  open: readonly string[];
  /** The number of prompts before this one. */
  turn: number;
}

export interface Contender extends Match {
  passages: Passages;
}

/** All that the signals look at. */
export interface Search {
  index: Index;
  prompt: Prompt;
  background: Background;
  terms: Term[];
  /** The weight of all terms. */
  weight: number;
  wordOrder: WordOrder;
  /** The files that the agent has or that the working tree has changed, each with a weight. */
  inPlay: [IndexedFile, number][];
  votes: { subjects: Votes; bestSubject: Votes; companions: Votes };
  /** The best match first. */
  contenders: Contender[];
}

const MAX_OPEN_SEEDS = 8;
const MAX_CHANGED_SEEDS = 5;

function filesInPlay(open: readonly IndexedFile[], index: Index): Search['inPlay'] {
  const latest = open.slice(-MAX_OPEN_SEEDS);
  const changed = index.summary.changed
    .filter((id) => !latest.some((file) => file.id === id))
    .slice(0, MAX_CHANGED_SEEDS);
  const files = [...latest, ...changed.map((id) => index.file(id))];
  return files.map((file) => [file, 1 / Math.sqrt(files.length)]);
}

export function contenderOf(
  file: IndexedFile,
  search: Pick<Search, 'index' | 'terms' | 'wordOrder'>,
  record = search.index.record(file),
): Contender {
  const match = matchFile(file, record, search.terms, search.index.summary.averageLength);
  return Object.assign(match, { passages: passagesOf(match, search.wordOrder) });
}

export function searchFor(text: string, index: Index, background: Background, termNetwork: Network): Search {
  const prompt = readPrompt(text);
  const terms = weighTerms(prompt, index, termNetwork);
  const open = background.open.flatMap((path) => index.find(path) ?? []);
  const inPlay = filesInPlay(open, index);
  const subjects = subjectVotes(terms, index);
  const companions = companionVotes(inPlay, index);
  const mentioned = mentionVotes(prompt.mentions, index);

  // Shares of the best score, set by evals/ranking.ts.
  const support: [Votes, number][] = [
    [mentioned, 0.6],
    [subjects.all, 0.3],
    [companions, 0.5],
    [new Map(index.summary.changed.map((id) => [id, 1])), 0.2],
  ];
  const ids =
    terms.length + mentioned.size > 0
      ? retrieve(
          terms,
          index,
          support,
          open.map(({ id }) => id),
        )
      : [];
  const wordOrder = wordOrderOf(prompt, terms);
  const contenders = ids
    .map((id) => contenderOf(index.file(id), { index, terms, wordOrder }))
    .sort((a, b) => b.score - a.score);
  const votes = { subjects: subjects.all, bestSubject: subjects.best, companions };
  return {
    index,
    prompt,
    background,
    terms,
    weight: totalWeight(terms),
    wordOrder,
    inPlay,
    votes,
    contenders,
  };
}
