import {
  CAPITALISED,
  childOfType,
  nameBefore,
  named,
  type Definition,
  type Grammar,
  type Rule,
} from '../grammar.ts';
import { firstBranches } from '../repair.ts';
import type { Import } from '../structure.ts';

const SUPERTYPES = ['base_list'];

const operator: Rule<Definition> = (node) => {
  const sign = (node.childForFieldName('operator') ?? node.childForFieldName('type'))?.text;
  return { kind: 'method', name: `operator ${sign}`, body: node.childForFieldName('body') };
};

/** Code sees its own namespace without a `using`. */
const ownNamespace: Rule<Import[]> = (node) => [{ from: node.childForFieldName('name')?.text ?? '' }];

export default {
  wasm: 'tree-sitter-c_sharp.wasm',
  lineComment: '//',
  annotations: ['attribute_list'],
  definitions: {
    namespace_declaration: named('module'),
    class_declaration: named('class', SUPERTYPES),
    struct_declaration: named('class', SUPERTYPES),
    record_declaration: named('class', SUPERTYPES),
    interface_declaration: named('interface', SUPERTYPES),
    enum_declaration: named('enum'),
    delegate_declaration: named('type'),
    method_declaration: named('method'),
    constructor_declaration: named('method'),
    destructor_declaration: named('method'),
    local_function_statement: named('function'),
    operator_declaration: operator,
    conversion_operator_declaration: operator,
    indexer_declaration: (node) => ({
      kind: 'method',
      name: 'this',
      body: childOfType(node, 'accessor_list', 'arrow_expression_clause'),
    }),
    property_declaration: (node, place) => {
      const found = named('variable')(node, place);
      return found && { ...found, body: childOfType(node, 'accessor_list', 'arrow_expression_clause') };
    },
    field_declaration: (node) => {
      if (
        !node.namedChildren.some(({ type, text }) => type === 'modifier' && /^(?:const|static)$/.test(text))
      )
        return undefined;
      const name = childOfType(node, 'variable_declaration')?.lastNamedChild?.firstChild?.text;
      return name ? { kind: 'variable', name } : undefined;
    },
  },
  imports: {
    using_directive: ({ text }) => [{ from: /([\w.]+)(?:<.*)?\s*;$/.exec(text)?.[1] ?? '' }],
    namespace_declaration: ownNamespace,
    file_scoped_namespace_declaration: ownNamespace,
  },
  repair: firstBranches,
  calls: { argument_list: nameBefore },
  // Types have no node type of their own here. What follows a dot is a member.
  references: { identifier: new RegExp(`(?<!\\.)${CAPITALISED.source}`, 'y') },
} satisfies Grammar;
