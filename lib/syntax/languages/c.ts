import type { Node } from 'web-tree-sitter';
import {
  ANY_NAME,
  nameBefore,
  named,
  outsideFunctions,
  typeNames,
  type Definition,
  type Grammar,
  type Rule,
} from '../grammar.ts';
import { blank, firstBranches } from '../repair.ts';

/** Macros that only mark a declaration: `API int f()`, `class API Shop`, `int count GUARDED_BY(lock);`. */
const MARKER_MACRO =
  /^[A-Z]+_[A-Z_]+(?= \w+[ *]+[\w*])|(?<=\b(?:class|struct) )[A-Z_]{3,}(?= \w)|\b[A-Z]+_[A-Z_]+(?<=^(?!\s*(?:return|else|#)).{0,200}(?:\)|const|\w[ *&>]+\w+)\s+[A-Z_]+)(?:\([^()]*\))?(?=\s*[;{])/gm;

/** The name inside a declarator such as `*Shop::open(int)`, and whether it declares a function. */
function declared(node: Node): { name: string; owner?: string; isFunction: boolean } | undefined {
  let isFunction = false;
  let inner = node.childForFieldName('declarator');
  while (inner?.type.endsWith('declarator')) {
    if (inner.type === 'function_declarator') isFunction = true;
    else if (inner.type === 'pointer_declarator') isFunction = false;
    inner = inner.childForFieldName('declarator') ?? inner.lastNamedChild;
  }
  let owner: string | undefined;
  while (inner?.type === 'qualified_identifier') {
    owner = typeNames(inner.childForFieldName('scope')?.text ?? '')[0];
    inner = inner.childForFieldName('name');
  }
  const name = inner?.type === 'operator_name' ? inner.text : inner?.text.replace(/\s*[<(][^]*/, '');
  return name ? { name, owner, isFunction } : undefined;
}

/** `struct point` defines the type only where its members follow. */
export function withBody(rule: Rule<Definition>): Rule<Definition> {
  return (node, place) => (node.childForFieldName('body') ? rule(node, place) : undefined);
}

export const prototype: Rule<Definition> = (node) => {
  const found = declared(node);
  return found?.isFunction ? { kind: 'function', name: found.name, owner: found.owner } : undefined;
};

export default {
  wasm: 'tree-sitter-c.wasm',
  lineComment: '//',
  definitions: {
    function_definition: (node) => {
      const found = declared(node);
      // `struct API point { }` reads as a function without parameters.
      if (
        found &&
        !found.isFunction &&
        /^(?:class|struct)_specifier$/.test(node.childForFieldName('type')?.type ?? '')
      ) {
        return { kind: 'class', name: found.name, body: node.childForFieldName('body') };
      }
      return (
        found && {
          kind: 'function',
          name: found.name,
          owner: found.owner,
          body: node.childForFieldName('body'),
        }
      );
    },
    declaration: outsideFunctions((node, place) => {
      const found = declared(node);
      if (found?.isFunction) return prototype(node, place);
      return found && { kind: 'variable', name: found.name };
    }),
    type_definition: outsideFunctions((node) => {
      const [name, value] = [declared(node)?.name, node.childForFieldName('type')];
      const isSameName = value?.childForFieldName('name')?.text === name;
      const body = value?.childForFieldName('body');
      return name ? { kind: 'type', name, body, value: isSameName ? value : null } : undefined;
    }),
    struct_specifier: withBody(named('class', ['base_class_clause'])),
    union_specifier: withBody(named('class')),
    enum_specifier: withBody(named('enum')),
    preproc_def: outsideFunctions((node, place) =>
      node.childForFieldName('value') ? named('macro')(node, place) : undefined,
    ),
    preproc_function_def: (node, place) => {
      const found = named('macro')(node, place);
      return found && { ...found, body: node.childForFieldName('value') };
    },
  },
  imports: {
    preproc_include: (node) => [{ from: node.childForFieldName('path')?.text.replace(/["<>]/g, '') ?? '' }],
  },
  repair: (text) => firstBranches(text).replace(MARKER_MACRO, blank),
  calls: { argument_list: nameBefore },
  references: { type_identifier: ANY_NAME },
} satisfies Grammar;
