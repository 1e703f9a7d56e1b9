/** The cost of a conversation with Skimline, less that of one without. Below zero is a saving. */
export type Comparison = { withSkimline: number; heldOut: number } & (
  | { enoughData: false; needed: number }
  | { enoughData: true; meanHeldOutUsd: number; differenceUsd: number; interval: [low: number, high: number] }
);

/** Costs are skewed, and the mean of fewer is too far from normal for the interval to hold. */
const NEEDED = 30;
/** Student's t for 95% at 29 degrees of freedom, the fewest possible here. */
const T = 2.045;

function meanOf(values: readonly number[]): { mean: number; squaredError: number } {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
  return { mean, squaredError: variance / values.length };
}

/** Welch's interval. Undefined when no conversation took part in a holdout. */
export function compareArms(
  withUsd: readonly number[],
  heldOutUsd: readonly number[],
): Comparison | undefined {
  const sizes = { withSkimline: withUsd.length, heldOut: heldOutUsd.length };
  if (sizes.withSkimline + sizes.heldOut === 0) return undefined;
  if (Math.min(sizes.withSkimline, sizes.heldOut) < NEEDED)
    return { ...sizes, enoughData: false, needed: NEEDED };
  const [on, off] = [meanOf(withUsd), meanOf(heldOutUsd)];
  const differenceUsd = on.mean - off.mean;
  const margin = T * Math.sqrt(on.squaredError + off.squaredError);
  const interval: [number, number] = [differenceUsd - margin, differenceUsd + margin];
  return { ...sizes, enoughData: true, meanHeldOutUsd: off.mean, differenceUsd, interval };
}
