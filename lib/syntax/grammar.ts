import type { Node } from 'web-tree-sitter';
import type { Import, SymbolKind } from './structure.ts';

export interface Definition {
  kind: SymbolKind;
  name: string;
  /** The signature ends where this starts. Without it, the signature is the whole declaration. */
  body?: Node | null;
  /** The function or class that is assigned here, and so is no symbol of its own. */
  value?: Node | null;
  owner?: string;
  bases?: string[];
}

/** Where a node stands. */
export interface Place {
  /** The whole file. */
  text: string;
  /** The kind of the nearest symbol around it. */
  inside: SymbolKind | undefined;
  /** Within a function, named or not. */
  local: boolean;
}

export type Rule<Result> = (node: Node, place: Place) => Result | undefined;

/** What the node types of one tree-sitter grammar mean. */
export interface Grammar {
  wasm: string;
  lineComment: string;
  definitions: Record<string, Rule<Definition>>;
  imports: Record<string, Rule<Import[]>>;
  /** The name that a node calls. */
  calls: Record<string, Rule<string>>;
  /** Sticky patterns, tried where a node starts. The first group is the name that it mentions. */
  references?: Record<string, RegExp>;
  /** Nodes whose one child, given here, is a definition that starts where they do: `export`, `template <T>`. */
  wrappers?: Record<string, Rule<Node | null>>;
  /** Decorators and attributes: in the range of what follows, and out of its signature. */
  annotations?: string[];
  /** Nodes that make their variables local without being symbols. */
  closures?: string[];
  /** For a text that does not parse: one with the same offsets and lines, without valid code that the grammar trips on. */
  repair?: (text: string) => string;
  /** True where a block has no closing mark, so that its node takes in the `#` comments after it. */
  commentsJoinBlocks?: boolean;
  /** The statement that fills a block, where one may not be empty. */
  emptyBlock?: string;
  /** Documentation written inside the body. */
  docstring?: (body: Node, text: string) => string | undefined;
}

/** The usual definition, with `name` and `body` fields. `bases` are the fields or node types that list supertypes. */
export function named(kind: SymbolKind, bases: string[] = []): Rule<Definition> {
  return (node) => {
    const written = node.childForFieldName('name')?.text;
    if (!written) return undefined;
    const name =
      written.includes('::') || written.endsWith('>') ? (typeNames(written)[0] ?? written) : written;
    const body = node.childForFieldName('body');
    return bases.length > 0 ? { kind, name, body, bases: basesIn(node, bases) } : { kind, name, body };
  };
}

/** A rule for what is not local to a function. */
export function outsideFunctions(rule: Rule<Definition>): Rule<Definition> {
  return (node, place) => (place.local ? undefined : rule(node, place));
}

export function childOfType(node: Node, ...types: string[]): Node | undefined {
  return node.namedChildren.find((child) => types.includes(child.type));
}

export function basesIn(node: Node, lists: string[]): string[] {
  return node.namedChildren
    .filter((child) => lists.includes(child.type))
    .flatMap(({ text }) => typeNames(text));
}

// Names take any character past ASCII: a Unicode property would cost each hook a millisecond to compile.
const NAME = /[\w\xa1-\uffff$]+/g;

/** The last segment of each type in a list: `extends a.B<C> implements D` gives B and D. */
export function typeNames(list: string): string[] {
  let bare = list.slice(0, 1000).replace(/\/\*[^]*?\*\/|(?:\/\/|#).*|[=-]>|^\(|\)$/g, '');
  for (let before = ''; before !== bare;) {
    before = bare;
    bare = bare.replace(/(?<=[\w\xa1-\uffff>\])]\s*)(?:<[^<>]*>|\[[^[\]]*\]|\([^()]*\))/g, '');
  }
  return bare
    .split(/[,+]|\b(?:extends|implements)\b/)
    .flatMap((type) => (type.includes('=') ? [] : (type.match(NAME)?.at(-1) ?? [])));
}

function isNameCode(code: number): boolean {
  const letter = code | 32;
  return (
    (letter >= 97 && letter <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 36 || code > 160
  );
}

/** Type arguments are looked for only this far back. */
const MAX_TYPE_ARGUMENTS = 200;

/** For an argument list: the name before it, past any type arguments. Reading the text spares calls into WASM. */
export const nameBefore: Rule<string> = ({ startIndex }, { text }) => {
  let end = startIndex;
  if (text[end - 1] === '>') {
    let depth = 0;
    do {
      end--;
      if (text[end] === '>' && text[end - 1] !== '=') depth++;
      else if (text[end] === '<') depth--;
    } while (depth > 0 && startIndex - end < MAX_TYPE_ARGUMENTS);
    if (depth > 0) return undefined;
  }
  while (end > 0 && ' :.?!'.includes(text.charAt(end - 1))) end--;
  let start = end;
  while (isNameCode(text.charCodeAt(start - 1))) start--;
  return text.slice(start, end);
};

/** The match of a sticky pattern where a node starts. */
export function matchAt(pattern: RegExp, node: Node, text: string): RegExpExecArray | null {
  pattern.lastIndex = node.startIndex;
  return pattern.exec(text);
}

export const ANY_NAME = /([\w\xa1-\uffff$]+)/y;
export const CAPITALISED = /([A-Z][\w\xa1-\uffff]*)/y;
