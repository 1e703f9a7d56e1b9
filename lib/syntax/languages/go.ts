import type { Node } from 'web-tree-sitter';
import {
  ANY_NAME,
  childOfType,
  nameBefore,
  named,
  outsideFunctions,
  typeNames,
  type Definition,
  type Grammar,
  type Rule,
} from '../grammar.ts';

/** `const A = 1` starts at its keyword; a name in a bracketed group does not. */
function onlySpec(node: Node): Node | null {
  return node.childCount === 2 ? node.lastChild : null;
}

function embedded(members: Node[]): string[] {
  return members
    .filter(
      (member) => /^(?:field_declaration|type_elem)$/.test(member.type) && !member.childForFieldName('name'),
    )
    .flatMap((member) => typeNames((member.childForFieldName('type') ?? member).text));
}

const typeSpec: Rule<Definition> = (node) => {
  const name = node.childForFieldName('name')?.text;
  const type = node.childForFieldName('type');
  if (!name || !type) return undefined;
  if (type.type === 'interface_type')
    return { kind: 'interface', name, body: type.child(1), bases: embedded(type.namedChildren) };
  if (type.type !== 'struct_type') return { kind: 'type', name };
  const body = childOfType(type, 'field_declaration_list');
  return { kind: 'class', name, body, bases: embedded(body?.namedChildren ?? []) };
};

const valueSpec = outsideFunctions((node) => {
  const name = node.childForFieldName('name')?.text;
  if (!name || name === '_') return undefined;
  const value = node.childForFieldName('value')?.firstChild;
  return value?.type === 'func_literal'
    ? { kind: 'function', name, body: value.childForFieldName('body') }
    : { kind: 'variable', name };
});

export default {
  wasm: 'tree-sitter-go.wasm',
  lineComment: '//',
  closures: ['func_literal'],
  wrappers: { type_declaration: onlySpec, const_declaration: onlySpec, var_declaration: onlySpec },
  definitions: {
    function_declaration: named('function'),
    method_declaration: (node, place) => {
      const found = named('method')(node, place);
      const receiver = node.childForFieldName('receiver')?.text ?? '';
      return found && { ...found, owner: typeNames(receiver)[0] };
    },
    method_elem: (node, place) => (place.inside === 'interface' ? named('method')(node, place) : undefined),
    type_spec: typeSpec,
    type_alias: named('type'),
    const_spec: valueSpec,
    var_spec: valueSpec,
  },
  imports: { import_spec: (node) => [{ from: node.childForFieldName('path')?.text.slice(1, -1) ?? '' }] },
  calls: { argument_list: nameBefore },
  references: {
    type_identifier: ANY_NAME,
    // Short qualifiers are receivers and locals; what is called is already in `calls`.
    selector_expression: /[a-z]\w+\.([A-Z][\w\xa1-\uffff]*)(?![\w\xa1-\uffff(])/y,
  },
} satisfies Grammar;
