/** How Claude Code shortens a command's output. The tests compare each figure with the real client. */

/** The client reads this much of a command's output. */
const READ_BYTES = 30_000;
const PREVIEW_CHARS = 2000;
const CUT = /\n\n\.\.\. \[(\d+) characters truncated\] \.\.\.\n\n/;

/** The characters that the model gets of a successful command whose output the client moved to a file. */
export function previewChars(stdout: string, path: string): number {
  const lineEnd = stdout.lastIndexOf('\n', PREVIEW_CHARS - 1);
  const preview = Math.min(stdout.length, lineEnd > PREVIEW_CHARS / 2 ? lineEnd : PREVIEW_CHARS);
  const frame = `<persisted-output>\nOutput too large (30KB). Full output saved to: ${path}\n\nPreview (first 2KB):\n\n...\n</persisted-output>`;
  return frame.length + preview;
}

export interface CutFailure {
  /** What the model has of the output, before and after the client's mark. */
  head: string;
  tail: string;
  /** Whether the output went on after `tail`. The client counts bytes and reports characters, hence `perhaps`. */
  endLost: 'yes' | 'perhaps' | 'no';
}

/** Undefined when the model got all of a failed command's output. */
export function cutFailure(error: string): CutFailure | undefined {
  const output = error.replace(/^Exit code \d+\n/, '');
  // The mark stands in the middle; one elsewhere is the command's own text.
  const middle = Math.max(0, Math.floor(output.length / 2) - 100);
  const cut = output.length > 9000 ? CUT.exec(output.slice(middle, middle + 200)) : undefined;
  if (!cut) return undefined;
  const [head, tail] = [
    output.slice(0, middle + cut.index),
    output.slice(middle + cut.index + cut[0].length),
  ];
  const [dropped, shownBytes] = [Number(cut[1]), Buffer.byteLength(head + tail)];
  const bytesPerChar = shownBytes / (head.length + tail.length);
  // Trailing white space is trimmed before the count.
  if (shownBytes + dropped >= READ_BYTES - 40) return { head, tail, endLost: 'yes' };
  const isNear = bytesPerChar > 1 && shownBytes + dropped * bytesPerChar >= READ_BYTES * 0.9;
  return { head, tail, endLost: isNear ? 'perhaps' : 'no' };
}

/** The characters of a Read's result, which has a number and a tab before each line. */
export function numberedChars(content: string): number {
  return content.split('\n').reduce((sum, _, at) => sum + String(at + 1).length + 1, content.length);
}
