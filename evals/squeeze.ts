/**
 * Squeezes real files to three budgets, and checks each result: its size by o200k plus 15%, its syntax by tree-sitter
 * and, where they apply, by Python's `ast` and the TypeScript compiler, and that every missing line is marked.
 * Usage: tsx evals/squeeze.ts [--files 1000] FOLDER...
 */
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { isFailure } from '../lib/repo/failure.ts';
import { readText } from '../lib/repo/text.ts';
import { grammarOf, languageOf } from '../lib/syntax/language.ts';
import { errorsIn, withTree } from '../lib/syntax/tree.ts';
import { printable } from '../lib/views/source.ts';
import { squeeze } from '../lib/views/squeeze/squeeze.ts';
import { scratchFolder } from './speed/timing.ts';
import { pythonRanges } from './syntax/python-ranges.ts';
import { sampleFiles } from './syntax/sample.ts';
import { typescriptRanges } from './syntax/typescript-ranges.ts';
import { unmarkedLines } from './views/marks.ts';

/** Of each file's own size, so that every run has something to cut. */
const SHARES = [0.75, 0.4, 0.2];
const MIN_BUDGET = 100;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { files: { type: 'string', default: '1000' } },
});
const tokensOf = (text: string): number => countTokens(text, { disallowedSpecial: new Set() }) * 1.15;
const errorsOf = async (path: string, text: string): Promise<number> =>
  (await withTree((await grammarOf(path))!, text, (root) => errorsIn(root).length)) ?? Infinity;

const noCounts = () => ({ runs: 0, refused: 0, overBudget: 0, newErrors: 0, unmarked: 0, budgetUsed: 0 });
const totals: Record<string, ReturnType<typeof noCounts>> = {};
const pythonPairs: [original: string, squeezed: string][] = [];

function count(path: string, fault: keyof ReturnType<typeof noCounts>, budget?: number): void {
  totals[languageOf(path)!]![fault]++;
  console.error(`${fault} ${path} ${budget ?? ''}`);
}

for (const path of sampleFiles(positionals, Number(values.files), (language) => language !== 'markdown')) {
  const [text, language] = [readText(path) ?? '', languageOf(path)!];
  const total = (totals[language] ??= noCounts());
  const errors = await errorsOf(path, text);
  const compiles = /script$/.test(language) && typescriptRanges(path, text) !== null;
  for (const budget of SHARES.map((share) => Math.max(MIN_BUDGET, Math.round(tokensOf(text) * share)))) {
    total.runs++;
    const result = await squeeze(path, printable(text), budget).catch((error: unknown) => {
      if (!isFailure(error)) throw error;
      count(path, 'refused', budget);
    });
    if (!result) continue;
    total.budgetUsed += tokensOf(result.text) / budget;
    if (tokensOf(result.text) > budget) count(path, 'overBudget', budget);
    if (result.step !== 'unchanged' && unmarkedLines(printable(text), result.text).length > 0)
      count(path, 'unmarked', budget);
    if ((await errorsOf(path, result.text)) > errors || (compiles && !typescriptRanges(path, result.text)))
      count(path, 'newErrors', budget);
    if (language !== 'python') continue;
    pythonPairs.push([path, join(scratchFolder(), `${pythonPairs.length}.py`)]);
    writeFileSync(pythonPairs.at(-1)![1], result.text);
  }
}

const parsed = pythonRanges(pythonPairs.flat());
pythonPairs.forEach(([path], at) => parsed[2 * at] && !parsed[2 * at + 1] && count(path, 'newErrors'));
for (const total of Object.values(totals))
  total.budgetUsed = Number((total.budgetUsed / (total.runs - total.refused)).toFixed(2));
console.table(totals);
if (
  Object.values(totals).some(({ overBudget, newErrors, unmarked }) => overBudget + newErrors + unmarked > 0)
)
  process.exitCode = 1;
