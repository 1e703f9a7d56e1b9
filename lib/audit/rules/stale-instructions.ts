import { posix } from 'node:path';
import { instructionsOf, type InstructionFile } from '../instructions.ts';
import { proseLines } from '../markdown.ts';
import { ASSUMED_TOKENS, type Leak, type Rule } from '../rule.ts';
import type { Snapshot } from '../snapshot.ts';

const PATH = /(?:`|\]\()(?:\.\/)?([\w.@-]+(?:\/[\w.@[\]-]+)*\.[A-Za-z]\w{0,5})(?:[:#][\w-]+)?[`)]/g;
/** The text knows that the file is not there, or only gives an example. */
const KNOWS =
  /\b(?:removed|deleted|no longer|former(?:ly)?|old|legacy|renamed|moved|replaced|deprecated|was|were|used to|never|not|no|don't|create[sd]?|generate[sd]?|writes?|outputs?|e\.g|example|such as|like|if)\b/i;

/** A path that never existed is as likely a pattern, a user's file or another project's. */
function wasHere(path: string, { paths, history }: Snapshot): boolean {
  return history.onceTracked(path) && !paths.some((each) => `/${each}`.endsWith(`/${path}`));
}

/** A path below a folder that exists, of a kind that the folder holds, with no word of a placeholder. */
function isMissingNeighbour(path: string, { paths, resolve, history }: Snapshot): boolean {
  const [folder, extension] = [posix.dirname(path), posix.extname(path)];
  return (
    folder !== '.' &&
    !/\b(?:my|your|foo|bar|new|some|name|file|example|x+)\b|XX|YY|NN|local/i.test(
      posix.basename(path).replaceAll('_', '-'),
    ) &&
    !resolve(path) &&
    paths.some((each) => posix.dirname(each) === folder && each.endsWith(extension)) &&
    // The text may offer another format of the same file.
    !paths.some(
      (each) => each.endsWith(`/${path}`) || each.startsWith(`${path.slice(0, -extension.length)}.`),
    ) &&
    !history.isIgnored(path)
  );
}

function staleIn({ path, text, imports }: InstructionFile, snapshot: Snapshot): Leak[] {
  const leak = (line: number, subject: string, message: string): Leak => {
    return {
      path,
      line,
      subject,
      message,
      tokens: ASSUMED_TOKENS.turn,
      fix: 'Correct the path, or delete the instruction.',
    };
  };
  const lost = imports
    .filter(
      (each) =>
        /\.md$/i.test(each.written) && !snapshot.resolve(each.path) && !snapshot.history.isIgnored(each.path),
    )
    .map(({ line, written }) => leak(line, written, `The import @${written} names no file.`));
  const gone = proseLines(text).flatMap((line, at) =>
    (KNOWS.test(line.replace(PATH, '')) ? [] : [...line.matchAll(PATH)])
      .map((match) => match[1]!)
      .filter((named) => !snapshot.resolve(posix.join(posix.dirname(path), named)))
      .filter(
        (named) => (named.includes('/') && wasHere(named, snapshot)) || isMissingNeighbour(named, snapshot),
      )
      .map((named) =>
        leak(at + 1, named, `${named} does not exist. An agent that looks for it loses a turn.`),
      ),
  );
  return [...lost, ...gone].filter(
    (each, at, all) => all.findIndex(({ subject }) => subject === each.subject) === at,
  );
}

export const staleInstructions: Rule = {
  id: 'stale-instructions',
  summary: 'Instructions point to a file that is not there',
  severity: 'warning',
  per: 'read',
  check(snapshot) {
    const files = new Map(
      instructionsOf(snapshot)
        .flatMap((each) => each.files)
        .reverse()
        .map((file) => [file.path, file]),
    );
    return [...files.values()].flatMap((file) => staleIn(file, snapshot));
  },
};
