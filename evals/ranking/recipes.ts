import { CONFIDENCE_INPUTS } from '../../lib/rank/confidence.ts';
import { REGION_INPUTS } from '../../lib/rank/locate.ts';
import type { Model, Network } from '../../lib/rank/network.ts';
import { SIGNALS } from '../../lib/rank/signals/index.ts';
import { TERM_INPUTS } from '../../lib/rank/terms.ts';
import { groupBy, type Case } from './cases.ts';
import type { Lesson } from './examples.ts';
import { train, type Recipe } from './train.ts';

export const RECIPES: Record<keyof Model, Recipe & { inputs: object }> = {
  terms: { inputs: TERM_INPUTS, units: 0, epochs: 8, rate: 0.02, decay: 0.02 },
  files: { inputs: SIGNALS, units: 12, epochs: 14, rate: 0.03, decay: 0.004 },
  symbols: { inputs: REGION_INPUTS, units: 4, epochs: 6, rate: 0.03, decay: 0.005 },
  useful: { inputs: CONFIDENCE_INPUTS, units: 4, epochs: 20, rate: 0.03, decay: 0.001 },
  first: { inputs: CONFIDENCE_INPUTS, units: 4, epochs: 20, rate: 0.03, decay: 0.001 },
};

/** Conversations after this one are never trained on. */
const LAST_TRAINING_CONVERSATION = 110;

export function isKeptAside({ conversation = 0 }: Case): boolean {
  return conversation > LAST_TRAINING_CONVERSATION;
}

/** Commit messages are plentiful and easy, and half of them are chores that no one would prompt for. */
function worthOf({ set, lang }: Case): number {
  if (set === 'derived') return lang === 'source' ? 0.5 : 0.25;
  return set === 'prompts' ? 2 : 1;
}

/** No repository may outweigh the rest: a case counts less the more there are of its kind. */
export function fit(name: keyof Model, lessons: readonly Lesson[], recipe = RECIPES[name]): Network {
  const isUsable = ({ from, isRight }: Lesson): boolean =>
    !isKeptAside(from) && (name !== 'files' || isRight.includes(true));
  const kinds = groupBy(lessons.filter(isUsable), ({ from }) => `${from.set} ${from.repo} ${worthOf(from)}`);
  const examples = [...kinds.values()].flatMap((kind) =>
    kind.map((each) => ({ ...each, weight: worthOf(each.from) / kind.length ** 0.4 })),
  );
  return train(Object.keys(recipe.inputs), examples, recipe);
}
