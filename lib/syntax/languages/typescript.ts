import { ANY_NAME, named, type Definition, type Grammar, type Rule } from '../grammar.ts';
import javascript, { method, property } from './javascript.ts';

const namespace: Rule<Definition> = (node, place) => {
  const found = named('module')(node, place);
  return found && { ...found, name: found.name.replace(/^['"]|['"]$/g, '') };
};

export default {
  ...javascript,
  wasm: 'tree-sitter-typescript.wasm',
  wrappers: { ...javascript.wrappers, ambient_declaration: (node) => node.firstNamedChild },
  definitions: {
    ...javascript.definitions,
    abstract_class_declaration: named('class', ['class_heritage']),
    interface_declaration: named('interface', ['extends_type_clause']),
    type_alias_declaration: named('type'),
    enum_declaration: named('enum'),
    internal_module: namespace,
    module: namespace,
    function_signature: named('function'),
    method_signature: (node, place) => (place.local || !place.inside ? undefined : method(node, place)),
    abstract_method_signature: method,
    public_field_definition: property('name'),
  },
  imports: { ...javascript.imports, import_require_clause: javascript.imports.import_statement },
  references: { type_identifier: ANY_NAME },
} satisfies Grammar;
