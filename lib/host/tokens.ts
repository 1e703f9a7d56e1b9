/** Recent models take about three bytes of source a token; older ones four. Budgets assume the dearer. */
export const BYTES_PER_TOKEN = 3;

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}
