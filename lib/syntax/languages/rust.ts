import type { Node } from 'web-tree-sitter';
import {
  ANY_NAME,
  matchAt,
  nameBefore,
  named,
  outsideFunctions,
  typeNames,
  type Grammar,
} from '../grammar.ts';
import type { Import } from '../structure.ts';

const MACRO = /(?:\w+::)*(\w+)!/y;

/** The full paths in a `use` tree: `a::{b, c::d}` gives `a::b` and `a::c::d`. */
function usedPaths(tree: string): string[] {
  const paths: string[] = [];
  const prefixes = [''];
  const bare = tree.replace(/\/\/.*|\/\*[^]*?\*\/|\sas\s+\w+/g, '').replace(/\s/g, '');
  for (const [, part = '', mark] of bare.matchAll(/([^{},]*)([{},]?)/g)) {
    const path = `${prefixes.at(-1) ?? ''}${part}`;
    if (mark === '{') prefixes.push(path);
    else if (part) paths.push(path.replace(/::self$/, ''));
    if (mark === '}') prefixes.pop();
  }
  return paths;
}

function importOf(path: string, inInlineModule: boolean): Import {
  // Seen from `mod tests { }`, the parent module is this file.
  const from = inInlineModule ? path.replace(/^super::(super\b)?/, (_, up) => up ?? 'self::') : path;
  const name = /::(\w+)$/.exec(from)?.[1];
  return name ? { from, names: [name] } : { from };
}

function typeIn(node: Node, field: string): string[] {
  return typeNames(node.childForFieldName(field)?.text ?? '');
}

export default {
  wasm: 'tree-sitter-rust.wasm',
  lineComment: '//',
  annotations: ['attribute_item'],
  definitions: {
    function_item: named('function'),
    function_signature_item: named('function'),
    struct_item: named('class'),
    union_item: named('class'),
    enum_item: named('enum'),
    trait_item: named('interface', ['trait_bounds']),
    impl_item: (node) => {
      const name = typeIn(node, 'type')[0] ?? 'impl';
      return { kind: 'class', name, body: node.childForFieldName('body'), bases: typeIn(node, 'trait') };
    },
    type_item: named('type'),
    mod_item: named('module'),
    const_item: outsideFunctions(named('variable')),
    static_item: outsideFunctions(named('variable')),
    macro_definition: (node) => {
      const name = node.childForFieldName('name');
      return name ? { kind: 'macro', name: name.text, body: node.child(2) } : undefined;
    },
  },
  imports: {
    use_declaration: (node, { inside }) =>
      usedPaths(node.childForFieldName('argument')?.text ?? '').map((path) =>
        importOf(path, inside === 'module'),
      ),
    mod_item: (node) =>
      node.childForFieldName('body')
        ? undefined
        : [{ from: `self::${node.childForFieldName('name')?.text}` }],
  },
  calls: { arguments: nameBefore, macro_invocation: (node, { text }) => matchAt(MACRO, node, text)?.[1] },
  references: { type_identifier: ANY_NAME, scoped_identifier: /(?:[a-z_]\w*::)*([A-Z]\w*)/y },
} satisfies Grammar;
