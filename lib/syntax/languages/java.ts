import {
  ANY_NAME,
  CAPITALISED,
  nameBefore,
  named,
  type Definition,
  type Grammar,
  type Rule,
} from '../grammar.ts';

const SUPERTYPES = ['superclass', 'super_interfaces', 'extends_interfaces'];

const constant: Rule<Definition> = (node) => {
  const name = node.childForFieldName('declarator')?.childForFieldName('name')?.text;
  return name ? { kind: 'variable', name } : undefined;
};

export default {
  wasm: 'tree-sitter-java.wasm',
  lineComment: '//',
  annotations: ['annotation', 'marker_annotation'],
  definitions: {
    class_declaration: named('class', SUPERTYPES),
    record_declaration: named('class', SUPERTYPES),
    interface_declaration: named('interface', SUPERTYPES),
    annotation_type_declaration: named('interface'),
    enum_declaration: named('enum', SUPERTYPES),
    method_declaration: named('method'),
    constructor_declaration: named('method'),
    compact_constructor_declaration: named('method'),
    annotation_type_element_declaration: named('method'),
    constant_declaration: constant,
    field_declaration: (node, place) =>
      /\bstatic\b/.test(node.firstChild?.text ?? '') ? constant(node, place) : undefined,
  },
  imports: {
    import_declaration: ({ text }) => {
      const from = text.replace(/^import\s+(?:static\s+)?|[\s;]/g, '');
      return [from.endsWith('*') ? { from } : { from, names: from.split('.').slice(-1) }];
    },
  },
  calls: { argument_list: nameBefore },
  references: {
    type_identifier: ANY_NAME,
    method_invocation: CAPITALISED,
    field_access: CAPITALISED,
    method_reference: CAPITALISED,
    annotation: /@(\w+)/y,
    marker_annotation: /@(\w+)/y,
  },
} satisfies Grammar;
