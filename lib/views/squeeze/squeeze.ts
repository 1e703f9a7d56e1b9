import { inline } from '../../host/block.ts';
import { analyse } from '../../index/analyse.ts';
import { FileRecord } from '../../index/record.ts';
import { Failure } from '../../repo/failure.ts';
import { splitLines } from '../../repo/text.ts';
import type { Grammar } from '../../syntax/grammar.ts';
import { grammarOf } from '../../syntax/language.ts';
import { parseStructure } from '../../syntax/parse.ts';
import { errorsIn, withTree } from '../../syntax/tree.ts';
import { cautiousTokens, fitsBudget, leastThat } from '../budget.ts';
import { distinctTerms } from '../focus.ts';
import { codeLayout } from './code.ts';
import { render, type Layout, type Omission } from './cut.ts';
import { inOrder } from './order.ts';
import { plainLayout } from './plain.ts';

export interface Squeezed {
  text: string;
  /** A cautious estimate. */
  tokens: number;
  /** The furthest step that was needed. */
  step: 'unchanged' | 'padding' | Omission['stage'];
}

/** How often a large omission at the end of the order may win back smaller ones before it. */
const REFILLS = 3;
/** How many omissions may turn out to break the syntax. */
const MAX_RETRIES = 20;

/** The first omissions that make the text fit. One definition, or one paragraph, always stays. */
function choose(layout: Layout, order: readonly Omission[], budget: number): Omission[] | undefined {
  const needed: Omission[] = [];
  let rest = order;
  for (let round = 0; round <= REFILLS && rest.length > 0; round++) {
    const count = leastThat(
      (each) => fitsBudget(render(layout, [...needed, ...rest.slice(0, each)]), budget),
      rest.length,
    );
    if (count === undefined) return undefined;
    if (count > 0) needed.push(rest[count - 1]!);
    rest = rest.slice(0, Math.max(0, count - 1));
  }
  return [...rest, ...needed.reverse()];
}

/** Without the last omission and those around or inside it that would take the same lines. */
function sparingOne(order: readonly Omission[]): Omission[] {
  const last = order.at(-1);
  const holdsOthers = (outer: Omission): boolean =>
    order.some(
      (inner) =>
        inner !== outer &&
        inner.stage === 'definition' &&
        inner.about[0] > outer.about[0] &&
        inner.about[1] <= outer.about[1],
    );
  let end = order.length - 1;
  while (
    last?.stage === 'definition' &&
    end > 0 &&
    order[end - 1]!.stage === 'definition' &&
    holdsOthers(order[end]!)
  )
    end--;
  return order.slice(0, end);
}

async function errorCount(grammar: Grammar, text: string): Promise<number> {
  return (await withTree(grammar, text, (root) => errorsIn(root).length)) ?? Infinity;
}

/** The first omission after which the text has more errors than it had. */
async function firstBreaking(
  chosen: readonly Omission[],
  breaks: (some: readonly Omission[]) => Promise<boolean>,
): Promise<Omission | undefined> {
  let [low, high] = [0, chosen.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (await breaks(chosen.slice(0, middle))) high = middle;
    else low = middle;
  }
  return chosen[high - 1];
}

/** A file within a budget of tokens. Source still parses, and each omission is marked with its lines. */
export async function squeeze(path: string, text: string, budget: number, focus = ''): Promise<Squeezed> {
  if (fitsBudget(text, budget)) return { text, tokens: cautiousTokens(text), step: 'unchanged' };

  const lines = splitLines(text.replace(/\r?\n$/, ''));
  const grammar = await grammarOf(path);
  const code =
    grammar &&
    (await withTree(grammar, text, (root) => ({
      layout: codeLayout(root, text, lines, grammar),
      errors: errorsIn(root).length,
    })));
  const layout =
    code?.layout ??
    plainLayout(lines, grammar ? [] : ((await parseStructure(path, text))?.symbols ?? []), budget);
  const terms = new Set(distinctTerms(focus));
  const record = terms.size > 0 ? new FileRecord(analyse(path, text)) : undefined;
  const breaks = async (some: readonly Omission[]): Promise<boolean> =>
    !!code && (await errorCount(grammar, render(layout, some))) > code.errors;

  let order = sparingOne(inOrder(layout.omissions, record, terms));
  for (let retries = 0; retries <= MAX_RETRIES; retries++) {
    const chosen = choose(layout, order, budget);
    const squeezed = render(layout, chosen ?? order);
    if (!fitsBudget(squeezed, budget)) {
      throw new Failure(
        `${budget} tokens are too few for ${inline(path)}: its shortest useful form takes about ${cautiousTokens(squeezed)}.`,
      );
    }
    if (!chosen || !(await breaks(chosen)))
      return { text: squeezed, tokens: cautiousTokens(squeezed), step: chosen?.at(-1)?.stage ?? 'padding' };
    const culprit = await firstBreaking(chosen, breaks);
    order = order.filter((omission) => omission !== culprit);
  }
  throw new Failure(
    `${inline(path)} cannot be cut without breaking its syntax. \`skimline outline\` lists its symbols.`,
  );
}
