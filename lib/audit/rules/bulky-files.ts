import ignore from 'ignore';
import { posix } from 'node:path';
import { compact } from '../../host/figures.ts';
import { isSkippedText } from '../../index/skipping.ts';
import { languageOf } from '../../syntax/language.ts';
import { ASSUMED_TOKENS, tokensIn, type Rule } from '../rule.ts';
import type { Limits } from '../settings.ts';
import type { Snapshot } from '../snapshot.ts';

/** Every project has lock files, and agents know them. Pictures and documents seldom match a search. */
const EXPECTED = /(?:\.lock|[-.]lock\.(?:json|ya?ml)|shrinkwrap\.json|\.sum|\.svg|\.pdf|\.ai|\.eps)$/i;
const BUILT = /\.(?:min\.(?:js|css)|(?:js|css)\.map)$/;
const IGNORE_FILE = /(?:^|\/)\.(?:rg)?ignore$/;

function hiddenFromSearch(snapshot: Snapshot): (path: string) => boolean {
  const lists = snapshot.paths
    .filter((path) => IGNORE_FILE.test(path))
    .map((path) => ({ folder: path.replace(/[^/]+$/, ''), rules: ignore().add(snapshot.read(path)) }));
  return (path) =>
    snapshot.isDenied(path) ||
    lists.some(({ folder, rules }) => path.startsWith(folder) && rules.ignores(path.slice(folder.length)));
}

function kindOf(path: string, size: number, snapshot: Snapshot, limits: Limits): string | undefined {
  const text = snapshot.read(path);
  if (!text || text.includes('\0')) return undefined;
  const hasLongLines = text.length / text.split('\n').length > 1000;
  if (BUILT.test(path) || hasLongLines) return 'minified or has very long lines';
  if (isSkippedText(path, text.slice(0, 1000))) return 'generated';
  // Code that people write must stay in reach of searches, however long it is.
  return tokensIn(size) > limits.maxDataTokens && !languageOf(path) ? 'huge' : undefined;
}

export const bulkyFiles: Rule = {
  id: 'bulky-files',
  summary: 'Searches hit generated, minified or huge files',
  severity: 'warning',
  per: 'search',
  check(snapshot, limits) {
    const isHidden = hiddenFromSearch(snapshot);
    const least = Math.min(limits.maxGeneratedTokens, limits.maxDataTokens);
    return [...snapshot.files]
      .filter(([path, size]) => tokensIn(size) > least && !EXPECTED.test(path) && !isHidden(path))
      .flatMap(([path, size]) => {
        const kind = kindOf(path, size, snapshot, limits);
        if (!kind) return [];
        return {
          path,
          line: 1,
          tokens: Math.min(tokensIn(size), ASSUMED_TOKENS.fullSearch),
          message: `${posix.basename(path)} (${compact(tokensIn(size))} tokens) is ${kind}, and searches go through it.`,
          fix: 'List it or its folder in `.ignore`, which ripgrep reads, or stop tracking it.',
        };
      });
  },
};
