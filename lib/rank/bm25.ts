/** By field: text, name, path, definition. Set by evals/ranking.ts, as the constants below. */
export const FIELD_WEIGHTS = [1, 0.35, 0.8, 0.4];

const TEXT_SATURATION = 2;
const LENGTH_SHARE = 0.4;
const OTHER_SATURATION = [0, 1, 1.5, 0.2];

/** BM25's k1, adjusted for the length of a file. */
export function saturationOf(field: number, relativeLength: number): number {
  return field === 0
    ? TEXT_SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * relativeLength)
    : OTHER_SATURATION[field]!;
}
