import type { Node } from 'web-tree-sitter';
import { matchAt, nameBefore, named, outsideFunctions, type Grammar } from '../grammar.ts';

const ASSIGNED = /([\w\xa1-\uffff]+)[ \t]*(?::|=(?!=))/y;

function importedNames(node: Node): string[] {
  return node.childrenForFieldName('name').map((name) => (name.childForFieldName('name') ?? name).text);
}

export default {
  wasm: 'tree-sitter-python.wasm',
  lineComment: '#',
  commentsJoinBlocks: true,
  emptyBlock: '...',
  annotations: ['decorator'],
  definitions: {
    function_definition: named('function'),
    class_definition: named('class', ['argument_list']),
    type_alias_statement: outsideFunctions((node) => {
      const name = node.firstNamedChild?.text.replace(/\[[^]*/, '');
      return name && node.text.startsWith('type ') ? { kind: 'type', name } : undefined;
    }),
    assignment: (node, { inside, text }) => {
      const name = inside ? undefined : matchAt(ASSIGNED, node, text)?.[1];
      if (!name) return undefined;
      const value = node.childForFieldName('right');
      return value?.type === 'lambda'
        ? { kind: 'function', name, body: value.childForFieldName('body') }
        : { kind: 'variable', name };
    },
  },
  imports: {
    import_statement: (node) => importedNames(node).map((from) => ({ from })),
    import_from_statement: (node) => [
      { from: node.childForFieldName('module_name')?.text ?? '', names: importedNames(node) },
    ],
  },
  calls: { argument_list: nameBefore },
  references: { type: /(?:\w+\.)*([A-Z][\w\xa1-\uffff]*)/y },
  docstring({ startIndex }, text) {
    const [opening, quote] = /^[rRuU]?("""|'''|"|')/.exec(text.slice(startIndex, startIndex + 4)) ?? [];
    if (!opening || !quote) return undefined;
    const start = startIndex + opening.length;
    return text.slice(start, text.indexOf(quote, start));
  },
} satisfies Grammar;
