import { inline } from '../../host/block.ts';
import { analyse } from '../../index/analyse.ts';
import { FileRecord } from '../../index/record.ts';
import { Failure } from '../../repo/failure.ts';
import { splitLines } from '../../repo/text.ts';
import type { Grammar } from '../../syntax/grammar.ts';
import { grammarOf } from '../../syntax/language.ts';
import { parseStructure } from '../../syntax/parse.ts';
import { errorsIn, withTree } from '../../syntax/tree.ts';
import { leastThat } from '../../index/lists.ts';
import { budgetOf, type Budget } from '../budget.ts';
import { distinctTerms } from '../focus.ts';
import { codeLayout } from './code.ts';
import { render, type Layout, type Omission } from './cut.ts';
import { inOrder } from './order.ts';
import { plainLayout } from './plain.ts';

interface Squeezed {
  text: string;
  /** A cautious estimate. */
  tokens: number;
  /** The furthest step that was needed. */
  step: 'unchanged' | 'padding' | Omission['stage'];
}

interface Plan {
  layout: Layout;
  /** Whether these omissions would add a syntax error. */
  breaks(omissions: readonly Omission[]): Promise<boolean>;
}

/** How often a large omission at the end of the order may win back smaller ones before it. */
const REFILLS = 3;
/** How many omissions may turn out to break the syntax. */
const MAX_RETRIES = 20;
const SLIGHT_DAMAGE = 0.1;

async function codePlan(text: string, lines: string[], full: Grammar): Promise<Plan | undefined> {
  // A repair hides preprocessor lines from the tree, which then cannot be cut. It is a last resort.
  const asWritten = { ...full, repair: undefined };
  const damage = full.repair ? await withTree(asWritten, text, (_root, share) => share) : 0;
  const grammar = (damage ?? 1) <= SLIGHT_DAMAGE ? asWritten : full;
  const errorsOf = async (code: string): Promise<number> =>
    (await withTree(full, code, (root) => errorsIn(root).length)) ?? Infinity;
  const layout = await withTree(grammar, text, (root) => codeLayout(root, text, lines, grammar));
  if (!layout) return undefined;
  let errorsBefore: number | undefined;
  const breaks: Plan['breaks'] = async (omissions) => {
    const errors = await errorsOf(render(layout, omissions));
    return errors > 0 && errors > (errorsBefore ??= await errorsOf(text));
  };
  return { layout, breaks };
}

async function planFor(path: string, text: string, budget: number): Promise<Plan> {
  const lines = splitLines(text.replace(/\r?\n$/, ''));
  const grammar = await grammarOf(path);
  const headings = grammar ? [] : ((await parseStructure(path, text))?.symbols ?? []);
  const plan = grammar && (await codePlan(text, lines, grammar));
  return plan ?? { layout: plainLayout(lines, headings, budget), breaks: async () => false };
}

/** The first omissions that make the text fit, or all of them when nothing does. */
function choose(layout: Layout, order: readonly Omission[], budget: Budget): readonly Omission[] {
  const needed: Omission[] = [];
  let rest = order;
  for (let round = 0; round <= REFILLS && rest.length > 0; round++) {
    const fits = (count: number): boolean =>
      budget.fits(render(layout, [...needed, ...rest.slice(0, count)]));
    const count = leastThat(fits, rest.length);
    if (count === undefined) return order;
    if (count > 0) needed.unshift(rest[count - 1]!);
    rest = rest.slice(0, Math.max(0, count - 1));
  }
  return [...rest, ...needed];
}

async function firstBreaking(chosen: readonly Omission[], { breaks }: Plan): Promise<Omission | undefined> {
  let [sound, broken] = [0, chosen.length];
  while (broken - sound > 1) {
    const middle = (sound + broken) >> 1;
    if (await breaks(chosen.slice(0, middle))) broken = middle;
    else sound = middle;
  }
  return chosen[broken - 1];
}

/** A file within a budget of tokens. Source still parses, and each omission is marked with its lines. */
export async function squeeze(path: string, text: string, limit: number, focus = ''): Promise<Squeezed> {
  const budget = await budgetOf(limit);
  if (budget.fits(text)) return { text, tokens: budget.count(text), step: 'unchanged' };

  const plan = await planFor(path, text, limit);
  const terms = new Set(distinctTerms(focus));
  const record = terms.size > 0 ? new FileRecord(analyse(path, text)) : undefined;
  // One definition, or one paragraph, always stays.
  let order = inOrder(plan.layout.omissions, record, terms).slice(0, -1);

  for (let retries = 0; retries <= MAX_RETRIES; retries++) {
    const chosen = choose(plan.layout, order, budget);
    const squeezed = render(plan.layout, chosen);
    const tokens = budget.count(squeezed);
    if (tokens > limit)
      throw new Failure(
        `${limit} tokens are too few for ${inline(path)}: its shortest useful form takes about ${tokens}.`,
      );
    if (!(await plan.breaks(chosen)))
      return { text: squeezed, tokens, step: chosen.at(-1)?.stage ?? 'padding' };
    const culprit = await firstBreaking(chosen, plan);
    order = order.filter((omission) => omission !== culprit);
  }
  throw new Failure(
    `${inline(path)} cannot be cut without breaking its syntax. \`skimline outline\` lists its symbols.`,
  );
}
