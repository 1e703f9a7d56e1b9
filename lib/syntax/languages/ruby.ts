import type { Node } from 'web-tree-sitter';
import { clip } from '../../repo/text.ts';
import {
  ANY_NAME,
  matchAt,
  named,
  outsideFunctions,
  type Definition,
  type Grammar,
  type Rule,
} from '../grammar.ts';

const REQUIRE = /(?:require(_relative)?[ (]|autoload[ (]:\w+,)\s*['"]([^'"#\n]+)['"]/y;
const CONSTANT = /([A-Z]\w*)\s*=/y;
const EXAMPLE =
  /(?:RSpec\.)?(?:(describe|context|feature|namespace)|it|test|scenario|task)[ (]+(?:(['"])(.+?)\2|:?([\w:]+))/y;

/** An empty body has no node, so the signature then ends at `end`. */
function bodyOf(node: Node): Node | null {
  return node.childForFieldName('body') ?? node.lastChild;
}

function definition(rule: Rule<Definition>): Rule<Definition> {
  return (node, place) => {
    const found = rule(node, place);
    return found && { ...found, body: bodyOf(node) };
  };
}

/** A test or task: a titled call with a block. */
const example = outsideFunctions((node, { text }) => {
  const [, group, , title, subject] = matchAt(EXAMPLE, node, text) ?? [];
  const name = title ?? subject;
  const block = name ? node.childForFieldName('block') : null;
  return name && block
    ? { kind: group ? 'module' : 'function', name: clip(name, 120), body: block }
    : undefined;
});

export default {
  wasm: 'tree-sitter-ruby.wasm',
  lineComment: '#',
  definitions: {
    method: definition(named('function')),
    singleton_method: definition(named('method')),
    class: definition(named('class', ['superclass'])),
    module: definition(named('module')),
    call: example,
    assignment: outsideFunctions((node, { text }) => {
      const name = matchAt(CONSTANT, node, text)?.[1];
      return name ? { kind: 'variable', name } : undefined;
    }),
  },
  imports: {
    call: (node, { text }) => {
      const [, relative, file] = matchAt(REQUIRE, node, text) ?? [];
      return file ? [{ from: relative && !file.startsWith('.') ? `./${file}` : file }] : undefined;
    },
  },
  calls: {
    call: (node) => {
      const name = node.childForFieldName('method')?.text;
      return name === 'new' ? node.childForFieldName('receiver')?.text.match(/[A-Z]\w*$/)?.[0] : name;
    },
  },
  references: { constant: ANY_NAME },
} satisfies Grammar;
