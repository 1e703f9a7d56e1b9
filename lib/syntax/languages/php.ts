import { nameBefore, named, type Grammar, type Rule } from '../grammar.ts';
import type { Import } from '../structure.ts';

const SUPERTYPES = ['base_clause', 'class_interface_clause'];
const CLASS_NAME = /[?\\]?(?:\w+\\)*([A-Z]\w*)/y;

/** `__DIR__ . '/a.php'` and `'a.php'` both name a file beside this one. */
const included: Rule<Import[]> = ({ text }) => {
  const file = /['"]\/?([^'"$]+\.\w+)['"][\s)]*$/.exec(text)?.[1];
  return file ? [{ from: file.startsWith('.') ? file : `./${file}` }] : undefined;
};

export default {
  wasm: 'tree-sitter-php.wasm',
  lineComment: '//',
  annotations: ['attribute_list'],
  definitions: {
    function_definition: named('function'),
    method_declaration: named('method'),
    class_declaration: named('class', SUPERTYPES),
    trait_declaration: named('class'),
    interface_declaration: named('interface', SUPERTYPES),
    enum_declaration: named('enum', SUPERTYPES),
    namespace_definition: (node, place) =>
      node.childForFieldName('body') ? named('module')(node, place) : undefined,
    const_declaration: (node) => {
      const name = node.lastNamedChild?.firstChild?.text;
      return name ? { kind: 'variable', name } : undefined;
    },
  },
  imports: {
    namespace_use_declaration: ({ text }) => {
      const bare = text.replace(/^use\s+|\b(?:function|const)\s+|\s+as\s+\w+|[\s;}]/g, '');
      const [prefix, list = ''] = bare.includes('{') ? bare.split('{') : ['', bare];
      return list
        .split(',')
        .filter(Boolean)
        .map((name) => ({ from: `${prefix}${name}`, names: name.split('\\').slice(-1) }));
    },
    include_expression: included,
    include_once_expression: included,
    require_expression: included,
    require_once_expression: included,
  },
  calls: { arguments: nameBefore },
  references: {
    named_type: CLASS_NAME,
    scoped_call_expression: CLASS_NAME,
    class_constant_access_expression: CLASS_NAME,
    use_declaration: /use\s+\\?(?:\w+\\)*(\w+)/y,
  },
} satisfies Grammar;
