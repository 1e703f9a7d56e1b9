/** The ids with the highest values above 0, best first; the lower id wins a tie. */
export function leaders(ids: readonly number[], values: Float32Array, count: number): number[] {
  if (ids.length === 0) return [];
  // A native sort of the values finds the bar, so that only the few ids that reach it are compared one by one.
  const sorted = new Float32Array(ids.length);
  for (let at = 0; at < ids.length; at++) sorted[at] = values[ids[at]!]!;
  const bar = Math.max(sorted.sort()[Math.max(0, ids.length - count)]!, Number.MIN_VALUE);
  return ids
    .filter((id) => values[id]! >= bar)
    .sort((a, b) => values[b]! - values[a]! || a - b)
    .slice(0, count);
}
