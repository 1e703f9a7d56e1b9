import { compact } from '../host/figures.ts';
import { estimateTokens } from '../host/tokens.ts';
import { bodyOf, field } from './markdown.ts';
import { lineAt, sum, type Leak } from './rule.ts';
import type { Snapshot } from './snapshot.ts';

interface Listing {
  noun: string;
  files: RegExp;
  /** The client cuts a longer description. */
  maxChars: number;
  fix: string;
}

/** The client lists each skill and subagent in every request, by its name and description. */
export function checkListing(
  snapshot: Snapshot,
  limit: number,
  { noun, files, maxChars, fix }: Listing,
): Leak[] {
  const entries = snapshot.paths
    .filter((path) => files.test(path))
    .flatMap((path) => {
      const text = snapshot.read(path);
      const [name, description, when] = ['name', 'description', 'when_to_use'].map((each) =>
        field(text, each),
      );
      const isListed =
        noun === 'subagents' ? name && description : field(text, 'disable-model-invocation') !== 'true';
      const summary = [description ?? bodyOf(text).trim().split('\n')[0]!.slice(0, 100), when].join(' ');
      const tokens = estimateTokens(
        `- ${name ?? path.split('/').slice(2).join(':')}: ${summary.slice(0, maxChars)}`,
      );
      const line = lineAt(text, Math.max(0, text.search(/^description:/m)));
      return isListed ? { path: snapshot.resolve(path) ?? path, line, tokens } : [];
    })
    .sort((a, b) => b.tokens - a.tokens);
  const [largest, tokens] = [entries[0], sum(entries.map((entry) => entry.tokens))];
  if (!largest || tokens <= limit) return [];
  const message = `The descriptions of ${noun} (${entries.length}) take ${compact(tokens)} tokens of every request; the limit is ${compact(limit)}. This is the longest, with ${compact(largest.tokens)}.`;
  return [{ ...largest, tokens, message, fix, subject: noun }];
}
