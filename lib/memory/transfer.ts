import * as v from 'valibot';
import type { Situation } from '../host/intervention.ts';
import { readRecords } from '../host/transcript-lines.ts';
import type { Transcript } from '../host/transcript-files.ts';
import { fieldsOf, readSteps } from '../host/transcript.ts';
import { Failure } from '../repo/failure.ts';
import { redact } from '../repo/secrets.ts';
import { parseJsonLine } from '../repo/state.ts';
import { readText, splitLines } from '../repo/text.ts';
import { rebuildIndex } from './index/rebuild.ts';
import {
  MAX_COMMAND_CHARS,
  MAX_GIST_CHARS,
  MAX_NOTE_CHARS,
  MEMORY_VERSION,
  type Memory,
} from './memories.ts';
import { allMemories } from './retention.ts';
import { scrub } from './scrub.ts';
import { forgottenIds, save, SHELVES } from './store.ts';
import { fileNamer } from './touched.ts';
import { turnsOf } from './turns.ts';

/** The first line of an export. */
export const EXPORT_HEADER = { format: 'skimline-memory', v: MEMORY_VERSION };

const text = (length: number) =>
  v.pipe(
    v.string(),
    v.transform((given) => scrub(given, length)),
  );
const id = v.pipe(v.string(), v.regex(/^[\w.:-]{1,128}$/));
const name = v.pipe(v.string(), v.maxLength(1000), v.transform(redact));
const files = v.array(
  v.object({
    path: name,
    lines: v.optional(v.array(v.tuple([v.number(), v.number()]))),
    symbols: v.optional(v.array(name)),
  }),
);
const stored = {
  v: v.literal(MEMORY_VERSION),
  id,
  at: v.pipe(v.number(), v.minValue(0), v.maxValue(2 ** 47)),
  session: v.optional(id),
};

/** An export may have been edited, so its text is scrubbed again. */
const Exported = v.variant('kind', [
  v.object({
    ...stored,
    kind: v.picklist(['decision', 'note']),
    text: text(MAX_NOTE_CHARS),
    reason: v.optional(text(MAX_NOTE_CHARS)),
    code: v.optional(v.object({ path: name, symbol: v.optional(name), hash: v.number() })),
    supersedes: v.optional(id),
  }),
  v.object({
    ...stored,
    kind: v.literal('turn'),
    asked: text(MAX_GIST_CHARS),
    answer: text(MAX_GIST_CHARS),
    read: files,
    changed: files,
    commands: v.array(v.object({ command: text(MAX_COMMAND_CHARS), failed: v.boolean() })),
  }),
]);

/** Undefined for a file that is no export. */
function exportedIn(path: string): Memory[] | undefined {
  const [header] = readRecords(path, { offset: 0 });
  const { format, v: version } = fieldsOf(header);
  if (format !== EXPORT_HEADER.format) return undefined;
  if (version !== MEMORY_VERSION)
    throw new Failure(`${path} is from a newer Skimline. Upgrade to import it.`);
  return splitLines(readText(path) ?? '').flatMap((line, place) => {
    if (place === 0 || !line.trim()) return [];
    const result = v.safeParse(Exported, parseJsonLine(line));
    if (result.success) return result.output;
    const wrong = v.getDotPath(result.issues[0]) ?? 'its form';
    throw new Failure(`${path}:${place + 1} is no memory (${wrong} is wrong). Nothing was imported.`);
  });
}

interface Imported {
  added: number;
  known: number;
  forgotten: number;
}

/** Each source is an export or a transcript. */
export function importMemories(sources: readonly Transcript[], situation: Situation): Imported {
  const { repo, now } = situation;
  const found = sources.flatMap(
    ({ session, files: paths }): Memory[] =>
      exportedIn(paths[0]!) ??
      turnsOf(
        paths.flatMap((path) => [...readSteps(path)]),
        session,
        fileNamer(situation),
      ),
  );
  const [known, forgotten] = [new Set(allMemories(situation).map((memory) => memory.id)), forgottenIds(repo)];
  const wanted = found.filter((memory) => !forgotten.has(memory.id));
  const added = wanted.filter((memory) => !known.has(memory.id) && known.add(memory.id));
  save(repo, added, now);
  for (const shelf of SHELVES) rebuildIndex(repo, shelf);
  return {
    added: added.length,
    known: wanted.length - added.length,
    forgotten: found.length - wanted.length,
  };
}
