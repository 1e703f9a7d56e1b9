import { roleOf } from '../../index/roles.ts';
import type { Source } from '../../index/source.ts';
import { decodeText } from '../../repo/text.ts';
import { languageOf } from '../../syntax/language.ts';
import { rarityOf } from '../terms.ts';
import { RANKS_SCORED } from './score.ts';

interface Document {
  path: string;
  stamp: number;
  length: number;
  counts: Map<string, number>;
}

const K1 = 1.2;
const B = 0.75;
const MAX_BYTES = 2 * 1024 * 1024;

/** Identifiers and their parts, with no stemming and no stop words. It shares nothing with the ranker on purpose. */
function tokensOf(text: string): string[] {
  return (text.match(/[A-Za-z_]\w+/g) ?? []).flatMap((word) => {
    const parts = word.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
    return (parts.length > 1 ? [word, ...parts] : [word])
      .filter(({ length }) => length > 1)
      .map((token) => token.toLowerCase());
  });
}

/** The yardstick: textbook BM25 over the path and text of each code file. It reads only what changed between calls. */
export class PlainBm25 {
  private documents = new Map<string, Document>();

  load(source: Source): void {
    const files = source.files.filter(
      ({ path, size }) => size <= MAX_BYTES && (languageOf(path) ?? 'markdown') !== 'markdown',
    );
    const changed = files.filter(({ path, stamp }) => this.documents.get(path)?.stamp !== stamp);
    const contents = changed.length > 0 ? source.read(changed.map(({ path }) => path)) : [];
    changed.forEach(({ path, stamp }, at) => {
      const tokens = tokensOf(`${path} ${decodeText(contents[at]!)}`);
      const counts = new Map<string, number>();
      for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
      this.documents.set(path, { path, stamp, length: tokens.length, counts });
    });
    this.documents = new Map(files.map(({ path }) => [path, this.documents.get(path)!]));
  }

  search(query: string, { withTests }: { withTests: boolean }): string[] {
    const documents = [...this.documents.values()].filter(({ path }) => withTests || roleOf(path) !== 'test');
    const average = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
    const scores = new Map<string, number>();
    const repeats = new Map<string, number>();
    for (const token of tokensOf(query)) repeats.set(token, (repeats.get(token) ?? 0) + 1);
    for (const [token, times] of repeats) {
      const holders = documents.filter(({ counts }) => counts.has(token));
      for (const { path, length, counts } of holders) {
        const count = counts.get(token)!;
        const match = (count * (K1 + 1)) / (count + K1 * (1 - B + (B * length) / average));
        scores.set(
          path,
          (scores.get(path) ?? 0) + times * rarityOf(holders.length, documents.length) * match,
        );
      }
    }
    return [...scores]
      .sort(([, a], [, b]) => b - a)
      .slice(0, RANKS_SCORED)
      .map(([path]) => path);
  }
}
