/**
 * Adds and removes single entries of a JSON text. jsonc-parser's own `modify` reformats the neighbouring lines, and
 * drops the comments beside an entry that it removes.
 */
import { createScanner, findNodeAtLocation, parseTree, type JSONPath, type Node } from 'jsonc-parser';
import { withNewlinesOf } from './edit.ts';

export function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, path);
}

const endOf = (node: Node): number => node.offset + node.length;

function splice(text: string, start: number, end: number, addition = ''): string {
  return text.slice(0, start) + addition + text.slice(end);
}

/** The offset of the comma that follows a node, past any comments. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))![0];
}

/** Puts a value, under `key` in an object, at the end of a container, in the style of the text around it. */
function append(text: string, container: Node, value: unknown, key?: string): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const isInline = !text.slice(container.offset, container.children?.[0]?.offset ?? close).includes('\n');
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const trailingComma = last && commaAfter(text, last) !== undefined ? ',' : '';

  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = `\n${indentAt(text, container.offset)}`;
  const lines = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', outer + unit);
  const entry = last && isInline ? ` ${label}${JSON.stringify(value)}` : lines;
  const closing = !last && isInline ? outer : '';

  const added = splice(text, at, at, withNewlinesOf(text, entry + trailingComma + closing));
  return last && !trailingComma ? splice(added, endOf(last), endOf(last), ',') : added;
}

/** Sets the value at a path of keys, and makes the objects on the way. */
export function setValue(text: string, path: string[], value: unknown): string {
  const node = nodeAt(text, path);
  if (node) return splice(text, node.offset, endOf(node), JSON.stringify(value));
  const [parentPath, key] = [path.slice(0, -1), path.at(-1)];
  if (key === undefined) return setValue(`${text}${text && '\n'}{}\n`, path, value);
  const parent = nodeAt(text, parentPath);
  if (parent) return append(text, parent, value, key);
  return parentPath.length > 0
    ? setValue(text, parentPath, { [key]: value })
    : setValue(setValue(text, [], {}), path, value);
}

export function appendItem(text: string, path: string[], item: unknown): string {
  const list = nodeAt(text, path);
  return list ? append(text, list, item) : setValue(text, path, [item]);
}

/** Removes an item or a property with one comma and the space before it. Comments beside it stay. */
export function removeEntry(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const entry = value?.parent?.type === 'property' ? value.parent : value;
  const container = entry?.parent;
  if (!entry || !container?.children) return text;

  const previous = container.children[container.children.indexOf(entry) - 1];
  const following = commaAfter(text, entry);
  const preceding = previous && following === undefined ? commaAfter(text, previous) : undefined;
  const rest = following === undefined ? text : splice(text, following, following + 1);

  // What follows on this line must not move up behind a line comment.
  const endsLine = /^[ \t]*\r?\n/.test(rest.slice(endOf(entry)));
  const spaceStart = rest.slice(0, entry.offset).trimEnd().length;
  const startsLine = rest.slice(spaceStart, entry.offset).includes('\n');
  const removed = splice(rest, startsLine && !endsLine ? entry.offset : spaceStart, endOf(entry));
  if (preceding !== undefined) return splice(removed, preceding, preceding + 1);

  const [opening, tail] = [removed.slice(0, container.offset + 1), removed.slice(container.offset + 1)];
  return opening + tail.replace(/^\s+(?=[\]}])/, '');
}
