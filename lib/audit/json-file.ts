import { findNodeAtLocation, getNodeValue, parseTree, type JSONPath } from 'jsonc-parser';
import { lineAt } from './rule.ts';

interface Member {
  key: string;
  value: Record<string, unknown>;
  line: number;
}

/** The entries of the object or array at a path. Damaged JSON gives those that can still be read. */
export function membersAt(text: string, path: JSONPath): Member[] {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const parent = root && findNodeAtLocation(root, path);
  return (parent?.children ?? []).flatMap((child, at) => {
    const [key, node] = child.type === 'property' ? child.children! : [undefined, child];
    return node
      ? { key: String(key?.value ?? at), value: Object(getNodeValue(node)), line: lineAt(text, child.offset) }
      : [];
  });
}
