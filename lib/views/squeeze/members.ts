import type { Node } from 'web-tree-sitter';
import type { Grammar } from '../../syntax/grammar.ts';
import type { Cut } from './cut.ts';

/** The nodes, in all grammars, whose children are statements or items of which any can go. */
const LIST =
  /^(?:ERROR|module|program|source_file|translation_unit|compilation_unit|(?:statement_|do_)?block|compound_statement|(?:class|interface|enum|constructor|block|annotation_type)_body|arguments|body_statement|enum_body_declarations|(?:field_)?declaration_list|(?:enum_variant|enumerator|enum_member_declaration|initializer|var_spec|import_spec)_list|(?:const|type)_declaration|preproc_(?:if|ifdef|else|elif)|object|array|dictionary|list|tuple|set|hash|literal_value|(?:object|interface)_type|array_(?:expression|initializer|creation_expression)|initializer_expression)$/;
/** What tells how the rest of the file is to be read. */
const FRAME =
  /^(?:package_|php_tag|text|hash_bang|shebang|file_scoped_namespace|preproc_(?:el|region|endregion))/;

interface Member extends Cut {
  node: Node;
  isComment: boolean;
}

function isComment(node: Node): boolean {
  const { type } = node;
  const isDocstring =
    type === 'expression_statement' &&
    node.childCount === 1 &&
    node.firstChild?.type === 'string' &&
    node.text.endsWith('"""');
  return type.endsWith('comment') || isDocstring;
}

/** The children of a list that have their lines to themselves. */
export function membersOf(
  list: Node,
  lines: readonly string[],
  { lineComment, emptyBlock }: Grammar,
): Member[] {
  if (!LIST.test(list.type)) return [];
  const { children } = list;
  const firstCode = children.find((child) => child.isNamed && !child.type.endsWith('comment'));
  return children.flatMap((node, at) => {
    if (!node.isNamed || FRAME.test(node.type) || node.type === 'ERROR') return [];
    const next = children[at + 1];
    const hasSeparator = next && /^[,;]$/.test(next.type) && next.startPosition.row === node.endPosition.row;
    const [from, to] = [node.startPosition, (hasSeparator ? next : node).endPosition];
    const endsWithBreak = to.column === 0 && to.row > from.row;
    const after = endsWithBreak ? '' : (lines[to.row] ?? '').slice(to.column).trim();
    if (lines[from.row]?.slice(0, from.column).trim() || (after && !after.startsWith(lineComment))) return [];
    const filler = list.type === 'block' && node.id === firstCode?.id ? emptyBlock : undefined;
    const end = Math.min(lines.length, endsWithBreak ? to.row : to.row + 1);
    return { node, lines: [from.row + 1, end], filler, isComment: isComment(node) } satisfies Member;
  });
}

function heightOf({ startPosition, endPosition }: Node): number {
  return endPosition.row - startPosition.row;
}

/** The members of a body, or of the tallest list inside a value. */
export function contentsOf(outer: Node, lines: readonly string[], grammar: Grammar): Cut[] {
  for (let node: Node | undefined = outer; node && (node === outer || heightOf(node) > 0);) {
    const members = membersOf(node, lines, grammar);
    if (members.length > 0) return members.map((member) => ({ lines: member.lines, filler: member.filler }));
    const { type, startPosition, endPosition } = node;
    // Markup in brackets, as a component returns it.
    if (type === 'parenthesized_expression' && /^\(\s*\n\s*<[^]*\n\s*\)$/.test(node.text)) {
      return [{ lines: [startPosition.row + 2, endPosition.row], filler: 'null' }];
    }
    node = node.namedChildren.reduce<Node | undefined>(
      (best, child) => (best && heightOf(best) >= heightOf(child) ? best : child),
      undefined,
    );
  }
  return [];
}
