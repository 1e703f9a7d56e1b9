import { parseJsonLine } from '../../lib/repo/state.ts';
import { readText } from '../../lib/repo/text.ts';
import { valueAt } from '../json-edits.ts';

function isStrictJson(text: string): boolean {
  return parseJsonLine(text.trim() || '{}') !== undefined;
}

/** Why Claude Code would run no hook of ours, given its settings files from the weakest to the strongest. */
export function obstacles(paths: string[]): string[] {
  const files = paths.flatMap((path) => {
    const text = readText(path);
    return text === undefined ? [] : [{ path, text }];
  });
  const skipped = files.filter(({ text }) => !isStrictJson(text));
  const switches = ['disableAllHooks', 'allowManagedHooksOnly'].flatMap((key) => {
    const decisive = files.findLast(
      (file) => !skipped.includes(file) && valueAt(file.text, [key]) !== undefined,
    );
    return decisive && valueAt(decisive.text, [key]) === true
      ? [`${key} in ${decisive.path} turns the hooks off.`]
      : [];
  });
  return [
    ...skipped.map(
      ({ path }) =>
        `Claude Code skips all of ${path}: it is not strict JSON. Comments and trailing commas count.`,
    ),
    ...switches,
  ];
}
