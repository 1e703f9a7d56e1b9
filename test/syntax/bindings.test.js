import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { extract } from '../../lib/syntax/extract.ts';
import { grammarOf } from '../../lib/syntax/language.ts';
import { parseStructure } from '../../lib/syntax/parse.ts';
import { samples } from '../support/samples.js';

const require = createRequire(import.meta.url);
// The native core has no build for these, and the project needs no compiler.
const hasNativeBuild = process.arch === 'x64' || process.platform === 'darwin';

test.runIf(hasNativeBuild).each(Object.entries(samples))(
  'native tree-sitter and WASM extract the same from %s',
  async (path, text) => {
    const grammar = await grammarOf(path);
    const name = grammar.wasm.replace('.wasm', '').replace('_', '-');
    const exported = require(name);
    const parser = new (require('tree-sitter'))();
    parser.setLanguage(exported[name.replace('tree-sitter-', '')] ?? exported);

    const native = extract(parser.parse(text).rootNode, text, grammar);
    expect(native.symbols.length).toBeGreaterThan(3);
    expect(await parseStructure(path, text)).toMatchObject(native);
  },
);
