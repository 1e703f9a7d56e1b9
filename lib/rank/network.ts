/** A linear model with one small hidden layer beside it. evals/fit-ranker.ts fits the numbers. */
export interface Network {
  inputs: string[];
  /** The number of hidden units. */
  units: number;
  /** For each input, its linear weight and then one weight for each unit; last, the same for the bias. */
  weights: ArrayLike<number>;
  /** What each unit adds to the output. */
  outputs: ArrayLike<number>;
}

export interface Model {
  /** How much a word of the prompt says about where to look. */
  terms: Network;
  files: Network;
  symbols: Network;
  /** The chance that the agent needs one of the listed files. */
  useful: Network;
  /** The chance that it needs the first. */
  first: Network;
}

/** Leaves the linear part in `sums[0]` and each unit's sum after it. */
export function evaluate(
  { units, weights, outputs }: Network,
  row: ArrayLike<number>,
  sums = new Float64Array(units + 1),
): number {
  const width = units + 1;
  for (let unit = 0; unit < width; unit++) sums[unit] = weights[row.length * width + unit]!;
  for (let input = 0; input < row.length; input++) {
    const value = row[input]!;
    if (value === 0) continue;
    for (let unit = 0, at = input * width; unit < width; unit++) sums[unit]! += value * weights[at++]!;
  }
  let output = sums[0]!;
  for (let unit = 1; unit < width; unit++) if (sums[unit]! > 0) output += sums[unit]! * outputs[unit - 1]!;
  return output;
}

/** The named inputs of a network, as functions of the thing it judges. */
export type Inputs<T> = Record<string, (item: T) => number | boolean>;

export function rowOf<T>(names: readonly string[], inputs: Inputs<T>, item: T): number[] {
  return names.map((name) => Number(inputs[name]!(item)));
}

export function softmax(scores: readonly number[]): number[] {
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / total);
}

export function sigmoid(score: number): number {
  return 1 / (1 + Math.exp(-score));
}
