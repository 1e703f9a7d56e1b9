import { ANY_NAME, named, type Definition, type Grammar, type Rule } from '../grammar.ts';
import { blank } from '../repair.ts';
import javascript, { method, property } from './javascript.ts';

const namespace: Rule<Definition> = (node, place) => {
  const found = named('module')(node, place);
  return found && { ...found, name: found.name.replace(/^['"]|['"]$/g, '') };
};

/** With no semicolon before it, a signature that opens with `<T>` reads as part of the type on the line above. */
function endSignatures(text: string): string {
  let isOpen = false;
  return text.replace(/^.+/gm, (line) => {
    const code = line.trim();
    if (!code || /^(?:\/\/|\/?\*)/.test(code)) return line;
    const repaired = isOpen && code.startsWith('<') ? line.replace(/\s</, ';<') : line;
    isOpen = /[\w>\])}'"`]$/.test(code) && !code.endsWith('=>');
    return repaired;
  });
}

const NEWER_KEYWORDS = /\b(?:in out|in|out)(?= [A-Z])(?<=[<,]\s*[a-z ]+)|(?<=export )type(?= \*)/g;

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
  repair: (text) => endSignatures(text).replace(NEWER_KEYWORDS, blank),
  references: { type_identifier: ANY_NAME },
} satisfies Grammar;
