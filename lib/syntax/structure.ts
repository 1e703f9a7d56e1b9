export type SymbolKind =
  | 'function'
  | 'method'
  | 'class'
  | 'interface'
  | 'type'
  | 'enum'
  | 'module'
  | 'variable'
  | 'macro'
  | 'heading';

export interface CodeSymbol {
  /** Without its owner: `save`, not `User.save`. */
  name: string;
  kind: SymbolKind;
  /** Inclusive lines, from 1. Decorators and attributes are inside; comments above are not. */
  start: number;
  end: number;
  /** The declaration without its body, on one line. */
  signature: string;
  /** The first line of its documentation. */
  doc?: string;
  /** The position in `symbols` of the symbol that it is written inside. */
  parent?: number;
  /** The type that it belongs to when it is written outside of it, as a Go method is. */
  owner?: string;
  /** Last segments of the names that it extends or implements. */
  bases?: string[];
  /** Last segments of the names that it calls or instantiates itself, each once. */
  calls?: string[];
}

export interface Import {
  /** As written, in the language's own notation. */
  from: string;
  /** The names taken from it, where the statement lists them. */
  names?: string[];
}

export interface Structure {
  language: string;
  /** In source order, so a parent comes before its children. */
  symbols: CodeSymbol[];
  imports: Import[];
  /** Names called outside any symbol, each once. */
  calls: string[];
  /** Type names and package-qualified names that the file mentions, each once. */
  references: string[];
  /** The share of the text, from 0 to 1, that did not parse. */
  damage: number;
}
