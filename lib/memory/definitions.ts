// Parsing a changed file would double the Stop hook's time, and past versions are in no index. Like the hunk
// headers of `git diff`, these names come from the look of a line.
const DEFINITION =
  /^[ \t]*(?:(?:export|default|pub(?:\(\w+\))?|public|private|protected|internal|static|abstract|final|async|unsafe) ){0,5}(?:(?:func(?: \([^)]*\))?|function\*?|def|fn|class|interface|struct|enum|trait|type|module|object|fun) (?:self\.)?([A-Za-z_$][\w$]*)|(?:const|let) ([\w$]+) = (?:async )?\([^)]*\)[^=]{0,80}=>|(?<=(?:public|private|protected|static|async) )(?:[\w<>[\],.?]+ )?([\w$]+)\()/;
const MAX_LINE_CHARS = 300;

function nameOn(line: string): string | undefined {
  return DEFINITION.exec(line.slice(0, MAX_LINE_CHARS))?.slice(1).find(Boolean);
}

export function definitionsIn(text: string): string[] {
  return text.split('\n').flatMap((line) => nameOn(line) ?? []);
}

/** The nearest definition at or above a line that is indented less than all between. */
export function definitionAround(lines: readonly string[], line: number): string | undefined {
  let depth = Infinity;
  for (let at = Math.min(line, lines.length) - 1; at >= 0 && depth > 0; at--) {
    // A closing bracket may end the parameters of the very definition that is looked for.
    const indent = /^\s*\)/.test(lines[at]!) ? -1 : lines[at]!.search(/\S/);
    if (indent < 0 || indent >= depth) continue;
    const name = nameOn(lines[at]!);
    if (name) return name;
    depth = indent;
  }
  return undefined;
}
