import type { Node } from 'web-tree-sitter';
import { docAbove, firstSentenceLine, signatureOf } from './declaration.ts';
import { matchAt, type Definition, type Grammar, type Place } from './grammar.ts';
import type { CodeSymbol, Import, Structure } from './structure.ts';

interface Scope extends Place {
  end: number;
  /** The position of the nearest symbol, and the names that it calls. */
  symbol: number | undefined;
  calls: Set<string>;
  /** Where the value of that symbol starts. */
  valueAt?: number;
}

/** What is left to do for a symbol when the walk is over. */
interface Draft {
  symbol: CodeSymbol;
  from: number;
  to: number;
  calls: Set<string>;
}

const TYPE_KINDS = new Set(['class', 'interface', 'enum']);
const BLANK = /(?:\s+|\/\/.*|#(?![[!]).*|\/\*[^]*?\*\/)*/y;

const typesByGrammar = new WeakMap<Grammar, string[]>();

function nodeTypesOf(grammar: Grammar): string[] {
  const { definitions, imports, calls, references, wrappers, annotations = [], closures = [] } = grammar;
  const types = typesByGrammar.get(grammar) ?? [
    ...Object.keys({ ...definitions, ...imports, ...calls, ...references, ...wrappers }),
    ...annotations,
    ...closures,
  ];
  typesByGrammar.set(grammar, types);
  return types;
}

/** The last line with code. Python's blocks take in the comments after them, and a `#define` its line break. */
function lastLineOf(node: Node, end: number, { commentsJoinBlocks }: Grammar, text: string): number {
  let last = node;
  if (
    commentsJoinBlocks &&
    text
      .slice(text.lastIndexOf('\n', end - 1), end)
      .trimStart()
      .startsWith('#')
  ) {
    for (
      let child: Node | undefined = node;
      child;
      child = child.children.findLast(({ type }) => type !== 'comment')
    ) {
      last = child;
    }
  }
  const { row, column } = last.endPosition;
  return column === 0 && row > node.startPosition.row ? row : row + 1;
}

/** One walk inside tree-sitter lists the nodes that matter, in source order; a stack of ends gives their nesting. */
export function extract(
  root: Node,
  text: string,
  grammar: Grammar,
  onSymbol?: (symbol: CodeSymbol, node: Node, body: Definition['body']) => void,
): Omit<Structure, 'language' | 'damage'> {
  const drafts: Draft[] = [];
  const imports: Import[] = [];
  const references = new Set<string>();
  const file: Scope = {
    text,
    end: Infinity,
    inside: undefined,
    local: false,
    symbol: undefined,
    calls: new Set(),
  };
  const outer: Scope[] = [];
  let scope = file;
  /** By the start of a definition: the wrapper or annotation at which its range starts. */
  const leads = new Map<number, Node>();
  /** By the start of an annotation: the start of what follows it. */
  const pastAnnotation = new Map<number, number>();
  let annotatedUntil = 0;

  function enter(inner: Scope): void {
    outer.push(scope);
    scope = inner;
  }

  function define(node: Node, { kind, name, body, value, owner, bases }: Definition): void {
    const lead = leads.get(node.startIndex) ?? node;
    const end = node.endIndex;
    const isMember = !scope.local && TYPE_KINDS.has(scope.inside ?? '');
    const symbol: CodeSymbol = {
      name,
      kind: kind === 'function' && (isMember || owner) ? 'method' : kind,
      start: lead.startPosition.row + 1,
      end: lastLineOf(node, end, grammar, text),
      signature: '',
    };
    const doc =
      (body && grammar.docstring?.(body, text)) ?? docAbove(text, lead.startIndex, grammar.lineComment);
    const docLine = doc && firstSentenceLine(doc);
    if (docLine) symbol.doc = docLine;
    if (scope.symbol !== undefined) symbol.parent = scope.symbol;
    if (owner) symbol.owner = owner;
    if (bases?.length) symbol.bases = [...new Set(bases)];
    onSymbol?.(symbol, node, body);

    const calls = new Set<string>();
    const local = kind === 'function' || kind === 'method';
    enter({ text, end, inside: kind, local, symbol: drafts.length, calls, valueAt: value?.startIndex });
    drafts.push({ symbol, from: lead.startIndex, to: body?.startIndex ?? end, calls });
  }

  for (const node of root.descendantsOfType(nodeTypesOf(grammar))) {
    const { type, startIndex } = node;
    while (startIndex >= scope.end) scope = outer.pop() ?? file;

    const called = grammar.calls[type]?.(node, scope);
    // `class Order(Base)` reads like a call of Order.
    if (called && !(scope.inside === 'class' && called === drafts.at(-1)?.symbol.name))
      scope.calls.add(called);

    const pattern = grammar.references?.[type];
    const mentioned = pattern && matchAt(pattern, node, text)?.[1];
    if (mentioned) references.add(mentioned);

    for (const imported of grammar.imports[type]?.(node, scope) ?? []) imports.push(imported);

    if (startIndex < annotatedUntil) continue;
    let target = grammar.wrappers?.[type]?.(node, scope)?.startIndex;
    if (grammar.annotations?.includes(type)) {
      BLANK.lastIndex = node.endIndex;
      BLANK.test(text);
      target = annotatedUntil = BLANK.lastIndex;
      pastAnnotation.set(startIndex, target);
    }
    if (target !== undefined) leads.set(target, leads.get(startIndex) ?? node);

    const definition = startIndex === scope.valueAt ? undefined : grammar.definitions[type]?.(node, scope);
    if (definition) define(node, definition);
    else if (!scope.local && grammar.closures?.includes(type))
      enter({ ...scope, end: node.endIndex, local: true });
  }

  for (const { symbol, from, to, calls } of drafts) {
    let start = from;
    for (let next = pastAnnotation.get(start); next; next = pastAnnotation.get(start)) start = next;
    symbol.signature = signatureOf(text, start, to, grammar.lineComment, symbol.kind);
    if (calls.size > 0) symbol.calls = [...calls];
  }
  return {
    symbols: drafts.map(({ symbol }) => symbol),
    imports,
    calls: [...file.calls],
    references: [...references],
  };
}
