import { parse as parseJson, type ParseError } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { parseAllDocuments } from 'yaml';
import { lineAt } from '../audit/rule.ts';
import { grammarOf } from '../syntax/language.ts';
import { errorsIn, withTree } from '../syntax/tree.ts';
import type { Change } from './worktree.ts';

function tomlErrors(text: string): number[] {
  try {
    parseToml(text);
    return [];
  } catch (error) {
    return [error instanceof TomlError ? error.line : 1];
  }
}

/** The line of each syntax error, or undefined for a kind of file that there is no parser for. */
async function errorLines(path: string, text: string): Promise<number[] | undefined> {
  if (/\.jsonc?$/i.test(path)) {
    const errors: ParseError[] = [];
    parseJson(text, errors, {
      allowTrailingComma: /\.jsonc$|[jt]sconfig[^/]*$/i.test(path),
      allowEmptyContent: true,
    });
    return errors.map(({ offset }) => lineAt(text, offset));
  }
  if (/\.ya?ml$/i.test(path))
    return parseAllDocuments(text).flatMap(({ errors }) => errors.map(({ pos }) => lineAt(text, pos[0])));
  if (/\.toml$/i.test(path)) return tomlErrors(text);
  const grammar = await grammarOf(path);
  return (
    grammar &&
    withTree(grammar, text, (root) => errorsIn(root).map(({ startPosition }) => startPosition.row + 1))
  );
}

interface Syntax {
  /** The `path:line` of each file that the change breaks. */
  broken: string[];
  parsed: number;
  unknown: string[];
}

/** No grammar knows all of its language, so errors that a file had before do not count against the change. */
export async function checkSyntax(changes: readonly Change[]): Promise<Syntax> {
  const syntax: Syntax = { broken: [], parsed: 0, unknown: [] };
  for (const { path, before = '', after } of changes) {
    if (after === undefined) continue;
    const [old = [], now] = [await errorLines(path, before), await errorLines(path, after)];
    if (!now) syntax.unknown.push(path);
    else if (now.length <= old.length) syntax.parsed++;
    else syntax.broken.push(`${path}:${Math.min(...now.filter((line) => !old.includes(line)), now[0]!)}`);
  }
  return syntax;
}
