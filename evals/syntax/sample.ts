import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { hashText } from '../../lib/repo/text.ts';
import { languageOf } from '../../lib/syntax/language.ts';

/** Up to `count` source files under some folders, shared evenly between languages, and the same on every run. */
export function sampleFiles(
  folders: string[],
  count: number,
  accepts: (language: string) => boolean,
): string[] {
  const byLanguage = new Map<string, { path: string; order: number }[]>();
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      const language = languageOf(path);
      if (!entry.isFile() || !language || !accepts(language) || /node_modules|\.min\./.test(path)) continue;
      if (!byLanguage.has(language)) byLanguage.set(language, []);
      byLanguage.get(language)?.push({ path, order: hashText(path.slice(folder.length)) });
    }
  }
  return [...byLanguage.values()]
    .flatMap((files) => files.sort((a, b) => a.order - b.order).map(({ path }, turn) => ({ path, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count)
    .map(({ path }) => path);
}
