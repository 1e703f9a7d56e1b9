import { stringOf, type StepOf } from '../../host/transcript.ts';

const NUMBERED = /^ *(\d+)[\t→](.*)$/gm;

export function readResponse(
  filePath: unknown,
  lines: string[],
  startLine: number,
  totalLines: number,
): object {
  const file = { filePath, content: lines.join('\n'), numLines: lines.length, startLine, totalLines };
  return { type: 'text', file };
}

/** The tool's own object, rebuilt from the text that the model got where the transcript lacks it. */
export function responseOf({ tool, input }: StepOf<'call'>, { response, text }: StepOf<'result'>): unknown {
  if (response !== undefined) return response;
  if (tool === 'Bash') return { stdout: text, stderr: '', interrupted: false };
  if (tool === 'Grep')
    return { mode: input.output_mode ?? 'files_with_matches', content: text, filenames: [] };
  const numbered = tool === 'Read' ? [...text.matchAll(NUMBERED)] : [];
  if (numbered.length === 0) return {};
  const start = Number(numbered[0]![1]);
  // A ranged read does not tell where the file ends, only that it may go on.
  const total = start + numbered.length - (input.limit ? 0 : 1);
  const lines = numbered.map((match) => stringOf(match[2]));
  return readResponse(input.file_path, lines, start, total);
}
