import type { Node } from 'web-tree-sitter';
import type { LineRange } from '../../host/intervention.ts';
import { extract } from '../../syntax/extract.ts';
import type { Grammar } from '../../syntax/grammar.ts';
import type { CodeSymbol } from '../../syntax/structure.ts';
import type { Cut, Layout, Omission } from './cut.ts';
import { contentsOf, membersOf } from './members.ts';

const STRING = /string|heredoc_body|nowdoc_body|text_block|^(?:jsx_)?text$/;

/** A symbol that is not inside a function, with its node. */
interface Placed {
  symbol: CodeSymbol;
  node: Node;
  body: Node | null | undefined;
  hasMembers: boolean;
}

function isFunction({ kind }: CodeSymbol): boolean {
  return kind === 'function' || kind === 'method';
}

function outerSymbols(root: Node, text: string, grammar: Grammar): Placed[] {
  const all: (Placed | undefined)[] = [];
  extract(root, text, grammar, (symbol, node, body) => {
    const parent = all[symbol.parent ?? -1];
    const isOuter = symbol.parent === undefined || (parent && !isFunction(parent.symbol));
    if (parent && isOuter) parent.hasMembers = true;
    all.push(isOuter ? { symbol, node, body, hasMembers: false } : undefined);
  });
  return all.filter((placed) => placed !== undefined);
}

function verbatimLines(root: Node): Set<number> {
  const lines = new Set<number>();
  for (const node of root.descendantsOfType(root.tree.language.types.filter((type) => STRING.test(type)))) {
    for (let { row } = node.startPosition, last = node.endPosition.row; row < last; row++) lines.add(row + 1);
  }
  return lines;
}

/** Functions and long values lose their bodies. A type's fields are part of what it is, and stay longer. */
function contentOmission({ symbol, node, body }: Placed, lines: string[], grammar: Grammar): Omission[] {
  const cuts = contentsOf(body?.isNamed ? body : node, lines, grammar);
  const stage = isFunction(symbol) || symbol.kind === 'variable' ? 'body' : 'statement';
  return cuts.length > 0 ? [{ stage, cuts, about: [symbol.start, symbol.end], name: symbol.name }] : [];
}

/** All that can be left out of a source file without breaking its syntax. */
export function codeLayout(root: Node, text: string, lines: string[], grammar: Grammar): Layout {
  const placed = outerSymbols(root, text, grammar);
  const leaves = placed.filter(({ hasMembers }) => !hasMembers);
  const omissions = leaves.flatMap((leaf) => contentOmission(leaf, lines, grammar));
  const leafIds = new Set(leaves.map(({ node }) => node.id));
  /** For each line, the first symbol that starts on it or later. */
  const nextSymbol: (CodeSymbol | undefined)[] = [];
  for (const { symbol } of placed) while (nextSymbol.length <= symbol.start) nextSymbol.push(symbol);
  const symbolIn = ([start, end]: LineRange) =>
    (nextSymbol[start]?.start ?? Infinity) <= end ? nextSymbol[start] : undefined;

  const pending = [root];
  for (let list = pending.pop(); list; list = pending.pop()) {
    const members = new Map(membersOf(list, lines, grammar).map((member) => [member.node.id, member]));
    // A decorator or attribute can be a sibling of its definition, and goes only with it.
    let annotations: Cut[] = [];
    for (const node of list.namedChildren) {
      const member = members.get(node.id);
      const about: LineRange =
        annotations[0] && member
          ? [annotations[0].lines[0], member.lines[1]]
          : (member?.lines ?? [node.startPosition.row + 1, node.endPosition.row + 1]);
      const cut = member && { lines: member.lines, filler: member.filler };
      if (grammar.annotations?.includes(node.type) || (annotations.length > 0 && member?.isComment)) {
        if (cut) annotations.push(cut);
        continue;
      }
      const symbol = member?.isComment ? undefined : symbolIn(about);
      const stage = symbol ? 'definition' : member?.isComment ? 'comment' : 'statement';
      if (cut) omissions.push({ stage, cuts: [...annotations, cut], about, name: symbol?.name });
      if ((symbol || !cut) && !leafIds.has(node.id) && about[0] < about[1]) pending.push(node);
      annotations = [];
    }
  }
  return {
    lines,
    omissions,
    verbatim: verbatimLines(root),
    mark: (label) => `${grammar.lineComment} … ${label}`,
  };
}
