import { named, outsideFunctions, type Grammar } from '../grammar.ts';
import c, { prototype, withBody } from './c.ts';

export default {
  ...c,
  wasm: 'tree-sitter-cpp.wasm',
  closures: ['lambda_expression'],
  wrappers: { template_declaration: (node) => node.lastNamedChild },
  definitions: {
    ...c.definitions,
    class_specifier: withBody(named('class', ['base_class_clause'])),
    namespace_definition: named('module'),
    field_declaration: prototype,
    alias_declaration: outsideFunctions(named('type')),
    concept_definition: named('type'),
  },
} satisfies Grammar;
