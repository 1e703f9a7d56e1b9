/**
 * Compares symbol ranges with those of Python's `ast` and the TypeScript compiler.
 * Usage: tsx evals/ranges.ts [--files 1000] FOLDER...
 */
import { parseArgs } from 'node:util';
import { readText } from '../lib/repo/text.ts';
import { languageOf } from '../lib/syntax/language.ts';
import { parseStructure } from '../lib/syntax/parse.ts';
import { pythonRanges } from './syntax/python-ranges.ts';
import { sampleFiles } from './syntax/sample.ts';
import { typescriptRanges } from './syntax/typescript-ranges.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { files: { type: 'string', default: '1000' } },
});
const paths = sampleFiles(positionals, Number(values.files), (language) =>
  /^(?:python|typescript|javascript)$/.test(language),
);
const pythonPaths = paths.filter((path) => languageOf(path) === 'python');
const byPython = pythonRanges(pythonPaths);

const totals: Record<
  string,
  { files: number; symbols: number; equal: number; differ: number; missing: number }
> = {};
for (const path of paths) {
  const text = readText(path) ?? '';
  const structure = await parseStructure(path, text);
  const expected =
    structure?.language === 'python' ? byPython[pythonPaths.indexOf(path)] : typescriptRanges(path, text);
  if (!structure || !expected) continue;

  const total = (totals[structure.language] ??= { files: 0, symbols: 0, equal: 0, differ: 0, missing: 0 });
  total.files++;
  for (const { name, start, end } of expected) {
    const overlapping = structure.symbols.filter(
      (found) => found.name === name && found.start <= end && found.end >= start,
    );
    const isEqual = overlapping.some((found) => found.start === start && found.end === end);
    const verdict = isEqual ? 'equal' : overlapping.length > 0 ? 'differ' : 'missing';
    total.symbols++;
    total[verdict]++;
    if (!isEqual)
      console.error(`${verdict} ${path}:${start}-${end} ${name} (damage ${structure.damage.toFixed(4)})`);
  }
}
console.table(totals);
if (Object.values(totals).some(({ equal, symbols }) => equal < symbols)) process.exitCode = 1;
