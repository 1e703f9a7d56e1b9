import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Language, Parser, type Node, type Tree } from 'web-tree-sitter';
import { runtimeDir } from '../repo/runtime.ts';
import type { Grammar } from './grammar.ts';

/** A tree takes about thirty times the size of its text, in memory that WASM never gives back. */
const MAX_CHARS = 8 * 1024 * 1024;
/** The parser reports every 100 steps. Real code takes under one step a character; noise takes many more. */
const CHARS_PER_REPORT = 10;
const SPARE_REPORTS = 2000;
/** Steps are counted so that the result is the same on any machine. The clock only ends slow single steps. */
const MAX_MS = 20_000;

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function loadParser(wasm: string): Promise<Parser> {
  await (runtime ??= Parser.init({
    wasmBinary: readFileSync(join(runtimeDir, 'web-tree-sitter.wasm')),
    locateFile: String,
  }));
  return new Parser().setLanguage(await Language.load(readFileSync(join(runtimeDir, wasm))));
}

function parse(parser: Parser, text: string): Tree | null {
  const deadline = Date.now() + MAX_MS;
  let reportsLeft = SPARE_REPORTS + text.length / CHARS_PER_REPORT;
  const tree = parser.parse(text, null, {
    progressCallback: () => --reportsLeft < 0 || Date.now() > deadline,
  });
  if (!tree) parser.reset();
  return tree;
}

/** The outermost nodes that did not parse, and the tokens that the parser had to supply. */
export function errorsIn(root: Node): Node[] {
  const errors: Node[] = [];
  const pending = root.hasError ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const inner = node.type === 'ERROR' ? [] : node.children.filter((child) => child.hasError);
    if (inner.length === 0) errors.push(node);
    for (const child of inner) pending.push(child);
  }
  return errors;
}

function damagedChars(root: Node): number {
  return errorsIn(root).reduce(
    (sum, { type, startIndex, endIndex }) => sum + (type === 'ERROR' ? endIndex - startIndex : 0) + 1,
    0,
  );
}

/**
 * Reads the syntax tree of a text, then frees it. `damage` is the share of the text that did not parse.
 * Undefined when the text is too large or too tangled to parse.
 */
export async function withTree<T>(
  { wasm, repair }: Grammar,
  text: string,
  read: (root: Node, damage: number) => T,
): Promise<T | undefined> {
  if (text.length > MAX_CHARS) return undefined;
  const loading = parsers.get(wasm) ?? loadParser(wasm);
  parsers.set(wasm, loading);
  const parser = await loading;

  const first = parse(parser, text);
  const repaired = first?.rootNode.hasError ? (repair?.(text) ?? text) : text;
  const trees = [first, repaired === text ? null : parse(parser, repaired)].filter((tree) => tree !== null);
  try {
    const [best] = trees
      .map(({ rootNode }) => ({ rootNode, damaged: damagedChars(rootNode) }))
      .sort((a, b) => a.damaged - b.damaged);
    return best && read(best.rootNode, Math.min(1, best.damaged / (text.length || 1)));
  } finally {
    for (const tree of trees) tree.delete();
  }
}
