import { Field, moduleSegments } from '../../index/words.ts';
import { fieldScore } from '../match.ts';
import type { Mention } from '../mentions.ts';
import type { Contender, Search } from '../search.ts';
import type { Term } from '../terms.ts';
import { each, relative, type Signal } from './signal.ts';

/** How many segments at the end of a file's path a mention spells; a dotted name may go on with a member. */
function sharedSegments(mention: Mention, path: string, segments: readonly string[]): number {
  if (mention.extension && !path.toLowerCase().endsWith(mention.extension)) return 0;
  const end = mention.extension
    ? mention.segments.length - 1
    : mention.segments.lastIndexOf(segments.at(-1)!);
  let shared = 0;
  while (shared <= end && mention.segments[end - shared] === segments[segments.length - 1 - shared]) shared++;
  const contradicts = mention.extension && shared === 1 && end > 0 && segments.length > 1;
  return contradicts ? 0.3 : shared;
}

/** The mentions that could mean a file, each with the number of segments that agree. */
export function mentionsOf(path: string, mentions: readonly Mention[]): [Mention, number][] {
  if (mentions.length === 0) return [];
  const segments = moduleSegments(path);
  const name = segments.at(-1)!;
  return mentions
    .filter((mention) => mention.segments.includes(name))
    .map((mention) => [mention, sharedSegments(mention, path, segments)]);
}

function mentioned(counts: (mention: Mention) => boolean): Signal {
  return (search) => {
    const mentions = search.prompt.mentions.filter(counts);
    const depths = search.contenders.map(({ file }) =>
      Math.max(0, ...mentionsOf(file.path, mentions).map(([, shared]) => Math.min(shared, 3))),
    );
    const deepest = Math.max(...depths);
    const rivals = Math.sqrt(depths.reduce((sum, depth) => sum + depth / deepest, 0));
    return depths.map((depth) => depth && depth / deepest / rivals);
  };
}

/** Python prints the innermost frame last; the others print it first. */
function innermostFrame({ contenders, prompt }: Search): number[] {
  const frames = prompt.mentions.filter(({ line }) => line !== undefined);
  if (frames[0]?.extension === '.py') frames.reverse();
  const depths = contenders.map(({ file }) => {
    const own = mentionsOf(file.path, frames).filter(([, shared]) => shared >= 1);
    return own.length > 0 ? frames.indexOf(own[0]![0]) : Infinity;
  });
  return depths.map((depth) =>
    depth === Infinity ? 0 : 1 / (1 + depths.filter((other) => other < depth).length),
  );
}

/** Whether the prompt has the file's whole name, or else the share of the name's words that it has. */
function fileNameShare(counts: (term: Term) => boolean): (contender: Contender) => number {
  return ({ hits, file }) => {
    const matched = hits.filter(({ term, places }) => places[Field.path]?.[0] === 0 && counts(term)).length;
    if (matched === 0) return 0;
    const name = /([^/.]*)(?:\/(?:index|__init__|mod))?(?:\.[^/]*)?$/.exec(file.path)![1]!;
    return Math.min(1, matched / name.split(/[-_]+(?=.)|(?<=[a-z])(?=[A-Z])/).filter(Boolean).length);
  };
}

export const pathSignals: Record<string, Signal> = {
  path: relative((match) => fieldScore(match, Field.path)),
  'title in path': relative((match) => fieldScore(match, Field.path, (term) => term.inTitle)),
  'file name': each(fileNameShare(() => true)),
  'file name in title': each(fileNameShare((term) => term.inTitle)),
  'file mentioned': mentioned(({ extension }) => extension !== undefined),
  'module mentioned': mentioned(({ extension }) => extension === undefined),
  'stack frame': innermostFrame,
};
