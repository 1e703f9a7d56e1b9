import { evaluate, sigmoid, softmax, type Network } from '../../lib/rank/network.ts';

/** Rows that are judged together, and the slope of their loss for each row's output. */
export interface Example {
  rows: Float32Array[];
  weight: number;
  slopes(outputs: number[]): number[];
}

export interface Recipe {
  units: number;
  epochs: number;
  rate: number;
  /** Pulls the hidden layer towards zero, and so the model towards a linear one. */
  decay: number;
}

/** The loss is the negative log of the chance that a softmax picks any right row. */
export function listSlopes(outputs: readonly number[], isRight: readonly boolean[]): number[] {
  const chances = softmax(outputs);
  const right = chances.reduce((sum, chance, at) => sum + (isRight[at] ? chance : 0), 1e-12);
  return chances.map((chance, at) => chance - (isRight[at] ? chance / right : 0));
}

export function logisticSlopes(outputs: readonly number[], isRight: readonly boolean[]): number[] {
  return outputs.map((output, at) => sigmoid(output) - Number(isRight[at]));
}

/** A linear congruential generator: a fit must be repeatable. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function shuffled<T>(items: readonly T[], random: () => number): T[] {
  return items
    .map((item) => ({ item, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}

const BATCH = 16;
/** Rows that the loss hardly depends on are sampled, which spares most backward passes. */
const SLIGHT_SLOPE = 0.02;

function addGradient(
  network: Network,
  row: Float32Array,
  sums: Float64Array,
  slope: number,
  gradient: Float64Array,
): void {
  const width = network.units + 1;
  for (let unit = 0; unit < width; unit++) {
    if (unit > 0 && sums[unit]! <= 0) continue;
    if (unit > 0) gradient[network.weights.length + unit - 1]! += slope * sums[unit]!;
    const unitSlope = unit === 0 ? slope : slope * network.outputs[unit - 1]!;
    for (let input = 0; input < row.length; input++)
      gradient[input * width + unit]! += unitSlope * row[input]!;
    gradient[row.length * width + unit]! += unitSlope;
  }
}

/** Adam with a falling rate. */
export function train(
  inputs: string[],
  examples: readonly Example[],
  { units, epochs, rate, decay }: Recipe,
  seed = 1,
): Network {
  const random = seededRandom(seed);
  const weightCount = (inputs.length + 1) * (units + 1);
  const isLinear = (at: number): boolean => at < weightCount && at % (units + 1) === 0;
  const values = Float64Array.from({ length: weightCount + units }, (_, at) =>
    isLinear(at) ? 0 : (random() - 0.5) * 0.6,
  );
  const network = {
    inputs,
    units,
    weights: values.subarray(0, weightCount),
    outputs: values.subarray(weightCount),
  };
  const [gradient, mean, variance] = [0, 0, 0].map(() => new Float64Array(values.length)) as [
    Float64Array,
    Float64Array,
    Float64Array,
  ];
  const sums: Float64Array<ArrayBuffer>[] = [];
  const meanWeight = examples.reduce((sum, { weight }) => sum + weight, 0) / examples.length;

  function step(count: number, progress: number): void {
    const size = (rate * (1 - progress) * Math.sqrt(1 - 0.99 ** count)) / (1 - 0.9 ** count);
    for (let at = 0; at < values.length; at++) {
      const slope = gradient[at]! / BATCH + values[at]! * (isLinear(at) ? decay / 10 : decay);
      mean[at] = 0.9 * mean[at]! + 0.1 * slope;
      variance[at] = 0.99 * variance[at]! + 0.01 * slope * slope;
      values[at]! -= (size * mean[at]!) / (Math.sqrt(variance[at]!) + 1e-8);
    }
    gradient.fill(0);
  }

  let seen = 0;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { rows, weight, slopes } of shuffled(examples, random)) {
      const outputs = rows.map((row, at) =>
        evaluate(network, row, (sums[at] ??= new Float64Array(units + 1))),
      );
      slopes(outputs).forEach((slope, at) => {
        const chance = Math.min(1, Math.abs(slope) / SLIGHT_SLOPE);
        if (random() < chance)
          addGradient(network, rows[at]!, sums[at]!, (slope * weight) / meanWeight / chance, gradient);
      });
      if (++seen % BATCH === 0) step(seen / BATCH, seen / (epochs * examples.length));
    }
  }
  const rounded = (numbers: Float64Array): number[] =>
    Array.from(numbers, (value) => Math.round(value * 1000) / 1000);
  return { inputs, units, weights: rounded(network.weights), outputs: rounded(network.outputs) };
}
