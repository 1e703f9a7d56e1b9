import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Language, Parser, type Node } from 'web-tree-sitter';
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

/** Reads the syntax tree of a text, then frees it. Undefined when the text is too large or too tangled to parse. */
export async function withTree<T>(
  { wasm }: Grammar,
  text: string,
  read: (root: Node) => T,
): Promise<T | undefined> {
  if (text.length > MAX_CHARS) return undefined;
  const loading = parsers.get(wasm) ?? loadParser(wasm);
  parsers.set(wasm, loading);
  const parser = await loading;

  const deadline = Date.now() + MAX_MS;
  let reportsLeft = SPARE_REPORTS + text.length / CHARS_PER_REPORT;
  const tree = parser.parse(text, null, {
    progressCallback: () => --reportsLeft < 0 || Date.now() > deadline,
  });
  if (!tree) {
    parser.reset();
    return undefined;
  }
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}
