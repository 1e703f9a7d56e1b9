import { Field } from '../../index/words.ts';
import { fieldScore } from '../match.ts';
import type { Search } from '../search.ts';
import { relative, type Signal } from './signal.ts';

const DEEP_ENOUGH = 3;

/** 1 for the file that a mention fits best, shared out where it fits several. */
function mentioned(asFile: boolean): Signal {
  return ({ contenders }) => {
    const depths = contenders.map(({ mentions }) =>
      mentions.reduce(
        (most, { mention, shared }) =>
          Boolean(mention.extension) === asFile ? Math.max(most, Math.min(shared, DEEP_ENOUGH)) : most,
        0,
      ),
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
  const depths = contenders.map(({ mentions }) =>
    frames.findIndex((frame) => mentions.some(({ mention, shared }) => mention === frame && shared >= 1)),
  );
  return depths.map((depth) =>
    depth < 0 ? 0 : 1 / (1 + depths.filter((other) => other >= 0 && other < depth).length),
  );
}

/** Catches what stemming does not: concat.py for "concatenating", and staticfiles.py for "static". */
function nameWithinWord({ contenders, prompt }: Search): number[] {
  const title = prompt.title.toLowerCase();
  const starts = (title.match(/[a-z]{5,}/g) ?? []).map((word) => word.slice(0, Math.max(5, word.length - 3)));
  return contenders.map(({ name }) =>
    Number((name.length >= 4 && title.includes(name)) || starts.some((start) => name.includes(start))),
  );
}

export const pathSignals: Record<string, Signal> = {
  path: relative(({ byField }) => byField[Field.path]!),
  'scope in path': relative(({ hits }) => fieldScore(hits, Field.path, 'inScope')),
  'name within a word': nameWithinWord,
  'file mentioned': mentioned(true),
  'module mentioned': mentioned(false),
  'stack frame': innermostFrame,
};
