import type { Node } from 'web-tree-sitter';
import { clip } from '../../repo/text.ts';
import { basesIn, matchAt, nameBefore, named, type Definition, type Grammar, type Rule } from '../grammar.ts';
import type { Import } from '../structure.ts';

const FUNCTIONS = ['arrow_function', 'function_expression', 'generator_function'];
const TRANSPARENT = ['parenthesized_expression', 'as_expression', 'satisfies_expression'];
/** `name = value` where the value plainly is no function or class. Most are, and this spares asking the tree. */
const PLAIN_VALUE =
  /[\w$.'"-]+ ?[=:] (?:['"`[{\d!-]|new |await |(?!async\b|function\b|class\b|React\.|useCallback|memo|forwardRef)[\w$]+[.(,;\r\n])/y;
const WRAPS_FUNCTION = /^(?:React\.)?(?:useCallback|memo|forwardRef)$/;
const TITLED_CALL = /([\w$.]+)\(\s*(['"`])(.{1,300}?)\2\s*,/y;
const MODULE_NAME = /\(\s*['"`]([^'"`$\n]+)['"`]\s*[,)]/y;
const COMPONENT = /<(?:[\w$]+\.)*([A-Z][\w$]*)/y;

const classOf = named('class', ['class_heritage']);

function isPlain(node: Node, text: string): boolean {
  const start = matchAt(PLAIN_VALUE, node, text)?.[0];
  // After a declared name, a colon starts its type.
  return start !== undefined && (!start.includes(': ') || node.type === 'pair');
}

function unwrap(value: Node | null): Node | null {
  let inner = value;
  while (inner && TRANSPARENT.includes(inner.type)) inner = inner.firstNamedChild;
  const isWrapped = inner?.type === 'call_expression' && WRAPS_FUNCTION.test(inner.firstChild?.text ?? '');
  return isWrapped ? (inner?.lastChild?.firstNamedChild ?? null) : inner;
}

/** The function or class that a declaration, property or assignment gives a name to. */
function assigned(name: string | undefined, written: Node | null): Definition | undefined {
  const value = unwrap(written);
  if (!value || !name) return undefined;
  const { type } = value;
  if (FUNCTIONS.includes(type))
    return { kind: 'function', name, value, body: value.childForFieldName('body') };
  if (type !== 'class') return undefined;
  return {
    kind: 'class',
    name,
    value,
    body: value.childForFieldName('body'),
    bases: basesIn(value, ['class_heritage']),
  };
}

function keyOf(node: Node, field: string): string | undefined {
  return node.childForFieldName(field)?.text.replace(/^['"]|['"]$/g, '');
}

export function property(keyField: string): Rule<Definition> {
  return (node, { text }) => {
    if (isPlain(node, text)) return undefined;
    const found = assigned(keyOf(node, keyField), node.childForFieldName('value'));
    return found?.kind === 'function' ? { ...found, kind: 'method' } : found;
  };
}

export const method: Rule<Definition> = (node) => {
  const name = keyOf(node, 'name');
  return name ? { kind: 'method', name, body: node.childForFieldName('body') } : undefined;
};

const variable: Rule<Definition> = (node, { local, text }) => {
  if ('{['.includes(text.charAt(node.startIndex)) || (local && isPlain(node, text))) return undefined;
  const [name, value] = [keyOf(node, 'name'), node.childForFieldName('value')];
  const isImport = value && text.startsWith('require(', value.startIndex);
  return assigned(name, value) ?? (name && !local && !isImport ? { kind: 'variable', name } : undefined);
};

const assignment: Rule<Definition> = (node, { local, inside, text }) => {
  if (local && isPlain(node, text)) return undefined;
  const target = keyOf(node, 'left') ?? '';
  const value = node.childForFieldName('right');
  if (!/^[\w\xa1-\uffff$#.]+$/.test(target)) return undefined;
  const path = target.split('.').filter((part) => part !== 'prototype');
  const name = (target === 'module.exports' && value?.childForFieldName('name')?.text) || path.at(-1);
  const found = assigned(name, value);
  const owner = path.at(-2);
  if (found) return owner && /^[A-Z]/.test(owner) ? { ...found, owner } : found;
  const isExport = owner === 'exports' && !local && !inside && value?.type !== 'identifier';
  return name && isExport ? { kind: 'variable', name } : undefined;
};

/** A test, route or listener: a call outside any function that has a title first and a function last. */
const titledCall: Rule<Definition> = (node, { inside, text }) => {
  const [, callee, , title] =
    (inside === undefined || inside === 'module' ? matchAt(TITLED_CALL, node, text) : null) ?? [];
  if (!callee || !title) return undefined;
  const value = node.firstChild?.lastChild?.namedChildren.findLast(({ type }) => FUNCTIONS.includes(type));
  if (!value) return undefined;
  const kind = /\b(?:describe|suite|context|module)\b/.test(callee) ? 'module' : 'function';
  return { kind, name: clip(title, 120), body: value.childForFieldName('body') };
};

const defaultExport: Rule<Definition> = (node) => {
  const value = node.childForFieldName('value');
  if (!value || value.type === 'identifier') return undefined;
  const name = unwrap(value)?.childForFieldName('name')?.text ?? 'default';
  return assigned(name, value) ?? { kind: 'variable', name };
};

const fromSource: Rule<Import[]> = (node) => {
  const source = node.childForFieldName('source');
  if (!source) return undefined;
  const clause = node.text.slice(0, source.startIndex - node.startIndex).replace(/\/\/.*|\/\*[^]*?\*\//g, '');
  const names = clause.match(/(?<=[{,]\s*(?:type\s+)?)(?!type\s+[^,}\s])[\w\xa1-\uffff$]+/g);
  const from = source.text.slice(1, -1);
  return [names ? { from, names: [...names] } : { from }];
};

export default {
  wasm: 'tree-sitter-javascript.wasm',
  lineComment: '//',
  annotations: ['decorator'],
  closures: [...FUNCTIONS, 'for_statement', 'class_static_block'],
  wrappers: {
    export_statement: (node) => node.childForFieldName('declaration'),
    lexical_declaration: (node) => node.firstNamedChild,
    variable_declaration: (node) => node.firstNamedChild,
  },
  definitions: {
    function_declaration: named('function'),
    generator_function_declaration: named('function'),
    function_expression: named('function'),
    generator_function: named('function'),
    class_declaration: classOf,
    class: classOf,
    method_definition: method,
    field_definition: property('property'),
    pair: property('key'),
    variable_declarator: variable,
    assignment_expression: assignment,
    export_statement: defaultExport,
    expression_statement: titledCall,
  },
  imports: {
    import_statement: fromSource,
    export_statement: fromSource,
    arguments: (node, { text }) => {
      const loads = text.endsWith('require', node.startIndex) || text.endsWith('import', node.startIndex);
      const from = loads && matchAt(MODULE_NAME, node, text)?.[1];
      return from ? [{ from }] : undefined;
    },
  },
  calls: { arguments: nameBefore, jsx_opening_element: component, jsx_self_closing_element: component },
} satisfies Grammar;

function component(node: Node, { text }: { text: string }): string | undefined {
  return matchAt(COMPONENT, node, text)?.[1];
}
