import { getNodeValue, type JSONPath } from 'jsonc-parser';
import { isDeepStrictEqual } from 'node:util';
import { Failure } from '../lib/repo/failure.ts';
import { parseJsonc } from '../lib/repo/jsonc.ts';
import type { Edit, Text } from './edit.ts';
import { isOurHandler, type Handler, type HookGroups } from './hook-entries.ts';
import { appendItem, nodeAt, removeEntry, setValue } from './json-text.ts';

export function valueAt(text: Text, path: JSONPath): unknown {
  const node = nodeAt(text ?? '', path);
  // The parser's objects have no prototype, which would make them unequal to ours.
  return node && structuredClone(getNodeValue(node));
}

function listAt(text: Text, path: JSONPath): unknown[] {
  const value = valueAt(text, path);
  return Array.isArray(value) ? value : [];
}

/** Throws unless the text parses, with objects on the way to `path` and a `type` there, as far as they exist. */
function checkShape(file: string, text: string, path: string[], type: 'object' | 'array'): void {
  parseJsonc(text, file);
  for (let depth = 0; depth <= path.length; depth++) {
    const where = path.slice(0, depth).join('.') || 'the top level';
    const node = nodeAt(text, path.slice(0, depth));
    const expected = depth < path.length ? 'object' : type;
    if (node && node.type !== expected) throw new Failure(`${file}: ${where} must be an ${expected}`);
    // Clients take the last of two equal keys, and an edit would go to the first.
    if (
      (node?.children?.filter(({ children }) => children?.[0]?.value === path[depth]).length ?? 0) > 1 &&
      depth < path.length
    ) {
      throw new Failure(`${file}: ${where} has "${path[depth]}" twice`);
    }
  }
}

/** Drops the containers on `path`, and then the file, if they are empty and were not there before the install. */
function tidy(text: string, path: string[], original: Text): Text {
  const node = nodeAt(text, path);
  const isEmpty = node && /^[[{]\s*[\]}]$/.test(text.slice(node.offset, node.offset + node.length));
  const before = nodeAt(original ?? '', path);
  if (!isEmpty || before) return text;
  if (path.length > 0) return tidy(removeEntry(text, path), path.slice(0, -1), original);
  return text.trim() === '{}' ? original : text;
}

function handlersOf(group: unknown): unknown[] {
  const handlers = (group as { hooks?: unknown } | null)?.hooks;
  return Array.isArray(handlers) ? handlers : [];
}

/** Our entries in the text of a settings file. */
export function installedHooks(text: Text): HookGroups {
  const events = Object.keys(valueAt(text, ['hooks']) ?? {}).map((event) => {
    const groups = listAt(text, ['hooks', event]).flatMap((group) => {
      const hooks = handlersOf(group).filter(isOurHandler) as Handler[];
      return hooks.length > 0 ? [{ ...(group as object), hooks }] : [];
    });
    return [event, groups] as const;
  });
  return Object.fromEntries(events.filter(([, groups]) => groups.length > 0));
}

/** From the last to the first, so that the positions still to come stay true. */
function removeHandlers(text: string, event: string): string {
  return listAt(text, ['hooks', event]).reduceRight<string>((rest, group, position) => {
    const [path, handlers] = [['hooks', event, position], handlersOf(group)];
    if (handlers.length > 0 && handlers.every(isOurHandler)) return removeEntry(rest, path);
    return handlers.reduceRight<string>(
      (left, handler, at) => (isOurHandler(handler) ? removeEntry(left, [...path, 'hooks', at]) : left),
      rest,
    );
  }, text);
}

/** Our entries under `hooks`, in the layout that Claude Code, Codex and Gemini share. */
export function hookEntries(path: string, groups: HookGroups): Edit {
  return {
    path,
    wanted: true,
    add(given = '') {
      let text = given;
      const installed = installedHooks(text);
      checkShape(path, text, ['hooks'], 'object');
      for (const event of new Set([...Object.keys(groups), ...Object.keys(installed)])) {
        if (isDeepStrictEqual(installed[event], groups[event])) continue;
        checkShape(path, text, ['hooks', event], 'array');
        text = removeHandlers(text, event);
        for (const group of groups[event] ?? []) text = appendItem(text, ['hooks', event], group);
        if (listAt(text, ['hooks', event]).length === 0) text = removeEntry(text, ['hooks', event]);
      }
      return text;
    },
    remove(given, original) {
      parseJsonc(given, path);
      // With no record of the install, `original` is the file as it is now, and says nothing of what was there.
      const before = given === original ? undefined : original;
      return Object.keys(installedHooks(given)).reduce<Text>(
        (text, event) => text && tidy(removeHandlers(text, event), ['hooks', event], before),
        given,
      );
    },
  };
}

/**
 * Items of a list such as `permissions.deny`. They carry no mark, so they count as ours only when an earlier install
 * added them, and the file did not have them before it.
 */
export function listItems(
  path: string,
  keys: string[],
  items: string[],
  { wanted, wasAdded }: { wanted?: boolean; wasAdded?: boolean },
): Edit {
  return {
    path,
    wanted,
    add(text = '') {
      checkShape(path, text, keys, 'array');
      const missing = items.filter((item) => !listAt(text, keys).includes(item));
      return missing.reduce((rest, item) => appendItem(rest, keys, item), text);
    },
    remove(text, original) {
      const ours: unknown[] = items.filter((item) => wasAdded && !listAt(original, keys).includes(item));
      const rest = listAt(text, keys).reduceRight<string>(
        (left, item, at) => (ours.includes(item) ? removeEntry(left, [...keys, at]) : left),
        text,
      );
      return rest === text ? text : tidy(rest, keys, original);
    },
  };
}

/** A setting with one slot, such as `outputStyle`. `false` gives the user's earlier value back. */
export function slot(path: string, key: string, value: unknown, ours: RegExp): Edit {
  const isOurs = (text: Text): boolean => ours.test(JSON.stringify(valueAt(text, [key]) ?? ''));
  return {
    path,
    wanted: value === undefined ? undefined : value !== false,
    add(text = '') {
      checkShape(path, text, [], 'object');
      return isDeepStrictEqual(valueAt(text, [key]), value) ? text : setValue(text, [key], value);
    },
    remove(text, original) {
      if (!isOurs(text)) return text;
      const earlier = isOurs(original) ? undefined : valueAt(original, [key]);
      return earlier === undefined
        ? tidy(removeEntry(text, [key]), [], original)
        : setValue(text, [key], earlier);
    },
  };
}
