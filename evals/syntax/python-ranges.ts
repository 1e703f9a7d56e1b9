import { execFileSync } from 'node:child_process';

export interface Named {
  name: string;
  start: number;
  end: number;
}

const SCRIPT = `
import ast, json, sys
def ranges(path):
    try:
        tree = ast.parse(open(path, 'rb').read())
    except (SyntaxError, ValueError):
        return None
    return [
        {'name': n.name, 'start': min(d.lineno for d in [n, *n.decorator_list]), 'end': n.end_lineno}
        for n in ast.walk(tree) if isinstance(n, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef))
    ]
json.dump([ranges(path) for path in json.load(sys.stdin)], sys.stdout)
`;

/** The functions and classes of each file by Python's own parser; null for a file that it rejects. */
export function pythonRanges(paths: string[]): (Named[] | null)[] {
  const options = { input: JSON.stringify(paths), encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  return JSON.parse(execFileSync('python3', ['-W', 'ignore', '-c', SCRIPT], options)) as (Named[] | null)[];
}
