import { extract } from './extract.ts';
import { grammarOf, languageOf } from './language.ts';
import { headingsOf } from './markdown.ts';
import type { Structure } from './structure.ts';
import { withTree } from './tree.ts';

/** Undefined for a file in no known language. One that the parser gives up on has no symbols and a damage of 1. */
export async function parseStructure(path: string, text: string): Promise<Structure | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  const empty = { language, symbols: [], imports: [], calls: [], references: [] };
  const grammar = await grammarOf(path);
  if (!grammar) return { ...empty, symbols: headingsOf(text), damage: 0 };
  const found = await withTree(grammar, text, (root, damage) => ({
    language,
    ...extract(root, text, grammar),
    damage,
  }));
  return found ?? { ...empty, damage: 1 };
}

const FEW_FILES = 8;
let quickStarts = 0;

/**
 * Call before each file in a process that expects only a few: optimising the code would take longer than they do.
 * If they turn out to be many, JavaScript is optimised again.
 */
export function favourQuickStart(): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  quickStarts++;
  if (quickStarts === 1)
    for (const flag of ['--no-wasm-dynamic-tiering', '--no-wasm-tier-up', '--no-opt'])
      setFlagsFromString(flag);
  if (quickStarts === FEW_FILES) setFlagsFromString('--opt');
}
