import type { Grammar } from '../grammar.ts';
import typescript from './typescript.ts';

export default { ...typescript, wasm: 'tree-sitter-tsx.wasm' } satisfies Grammar;
