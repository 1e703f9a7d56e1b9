/** The hooks' work on a log. It is loaded only when there is one. */
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { asData, block } from '../host/block.ts';
import type { EventOf } from '../host/events.ts';
import type { LineRange, Outcome, Situation } from '../host/intervention.ts';
import { classifyShell } from '../host/shell.ts';
import { BYTES_PER_TOKEN } from '../host/tokens.ts';
import { hashText } from '../repo/text.ts';
import type { Captured } from './capture.ts';
import { numberedChars, previewChars, type CutFailure } from './client-cuts.ts';
import { copiesFolder, copyPath, saveCopy } from './copies.ts';
import { distilText, type DistilOptions } from './distil.ts';
import { printedLogFile, printsLog } from './log-commands.ts';
import { logsSettings } from './settings.ts';
import { distilStream, piecesOf } from './stream.ts';
import { commandOf, longOutputOf, pageOf } from './tool-calls.ts';

declare module '../host/conversation.ts' {
  interface Facts {
    /** The agent got this log file in part. When it asks again, it gets the file itself. */
    logDistilled: { path: string };
  }
}

/** A larger file could not be read before the hook's deadline. */
const MAX_FILE_BYTES = 200 * 1024 * 1024;
const DATA = /^[ \t]*(?:[[{]\s*\n|\[?\{"|<\?xml)|^(?:diff --git |@@ -\d)/m;
const READ_NOTE =
  '[The numbers at the left count this excerpt. A Read with offset and limit gives the real lines.]\n';

type ToolEvent = EventOf<'PostToolUse' | 'PostToolUseFailure'>;

function budgetBytes({ settings }: Situation): number {
  return settings.of(logsSettings).budget * BYTES_PER_TOKEN;
}

function pathForCopy(event: ToolEvent, { repo }: Situation, text: string): string {
  return copyPath(
    copiesFolder(event.transcript_path, repo.stateDir),
    event.tool_use_id || String(hashText(text)),
  );
}

async function distilFile(path: string, options: DistilOptions): Promise<string | undefined> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
  const { text, unchanged } = await distilStream(piecesOf(path), options);
  return unchanged ? undefined : text;
}

function wasDistilled(path: string, { conversation }: Situation): boolean {
  return conversation.recent('logDistilled').some((fact) => fact.path === path);
}

/** A build or test that prints a diff or a document was run to see it. */
function isData(stdout: string): boolean {
  const found = DATA.exec(stdout);
  return found !== null && (/^[d@]/.test(found[0]) || found.index < 300);
}

export async function distilOutput(
  event: EventOf<'PostToolUse'>,
  situation: Situation,
): Promise<Outcome | undefined> {
  const { persistedOutputPath: persisted, ...output } = longOutputOf(event)!;
  const command = commandOf(event);
  const file = printedLogFile(command);
  const isCiLog = /\bgh run\b/.test(command);
  if (file ? wasDistilled(resolve(event.cwd, file), situation) : !isCiLog && isData(output.stdout))
    return undefined;

  const baselineChars = persisted ? previewChars(output.stdout, persisted) : output.stdout.length;
  const source = persisted ?? pathForCopy(event, situation, output.stdout);
  const options = {
    source,
    maxBytes: Math.min(budgetBytes(situation), persisted ? Math.min(2000, baselineChars) : baselineChars / 2),
  };
  const text = persisted ? await distilFile(persisted, options) : distilText(output.stdout, options).text;
  const stdout = text && asData(text).trimEnd();
  if (!stdout || stdout.length > baselineChars) return undefined;
  return {
    replacement: {
      output: { ...output, interrupted: false, stdout, persistedOutputSize: undefined },
      baselineChars,
      sentChars: stdout.length,
      path: source,
    },
    facts: file ? [{ kind: 'logDistilled', path: resolve(event.cwd, file) }] : [],
    effect: () => (persisted ? undefined : saveCopy(source, Buffer.from(output.stdout), situation.now)),
  };
}

export async function distilRead(
  event: EventOf<'PostToolUse'>,
  given: string,
  situation: Situation,
): Promise<Outcome | undefined> {
  const path = resolve(event.cwd, given);
  if (wasDistilled(path, situation)) return undefined;
  const page = pageOf(event)!;
  const options = {
    source: given,
    maxBytes: Math.min(budgetBytes(situation), page.content.length / 2) - READ_NOTE.length,
  };
  const text =
    page.numLines < page.totalLines
      ? await distilFile(path, options)
      : distilText(page.content, options).text;
  if (!text) return undefined;
  const content = READ_NOTE + asData(text).trimEnd();
  const numLines = content.split('\n').length;
  const [baselineChars, sentChars] = [numberedChars(page.content), numberedChars(content)];
  if (sentChars >= baselineChars) return undefined;
  const output = {
    type: 'text',
    file: { filePath: given, content, numLines, startLine: 1, totalLines: numLines },
  };
  return {
    replacement: { output, baselineChars, sentChars, path: situation.tree.locate(path) ?? path },
    facts: [{ kind: 'logDistilled', path }],
  };
}

/** The client refused the file for its size alone, so its permission rules have let the read through. */
export async function distilRefusedRead(
  event: ToolEvent,
  given: string,
  situation: Situation,
): Promise<Outcome | undefined> {
  const path = resolve(event.cwd, given);
  const text = await distilFile(path, { source: given, maxBytes: budgetBytes(situation) });
  return text ? { context: block([text.trimEnd()]) } : undefined;
}

function linesIn(text: string): number {
  return text.split('\n').length - 1;
}

/** The lines of a failed command's output that the client dropped. */
export function distilLost(
  event: ToolEvent,
  cut: CutFailure,
  captured: Captured,
  situation: Situation,
): Outcome {
  const { bytes } = captured;
  const output = bytes.toString();
  const source = pathForCopy(event, situation, cut.head);
  const effect = (): void => {
    captured.release();
    saveCopy(source, bytes, situation.now);
  };
  const command = commandOf(event);
  const hasEnd = output.trimEnd().endsWith(cut.tail.slice(2).trimEnd());
  const isLog = printsLog(command);
  if (hasEnd && !isLog) return { effect: captured.release };
  if (!isLog && (classifyShell(command).kind !== 'other' || isData(cut.head))) {
    return { context: block([`The client dropped the end of this output. Full text: ${source}`]), effect };
  }

  const tailStart =
    linesIn(output.slice(0, Math.max(0, output.indexOf(cut.tail.slice(2, -2), cut.head.length)))) + 2;
  const seen: LineRange[] = [
    [1, linesIn(cut.head)],
    [tailStart, tailStart + linesIn(cut.tail) - (hasEnd ? 1 : 2)],
  ];
  const { text } = distilText(output, { source, seen, maxBytes: budgetBytes(situation) / (hasEnd ? 2 : 1) });
  const what = hasEnd ? 'the middle' : 'the middle and the end';
  return {
    context: block([`The client dropped ${what} of this output. From those parts:`, text.trimEnd()]),
    effect,
  };
}
