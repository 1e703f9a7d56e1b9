/** What a line of code mostly is. A word in a comment explains a thing; in a statement, it does it. */
export const LineKind = { code: 0, comment: 1, import: 2, branch: 3 } as const;

const COMMENT = /(?:\/[/*]|#(?![[!]|include|define|if)|\*(?:\s|\/|$))/y;
const IMPORT = /(?:import|use|using|from|#include)[ \t]/y;
const BRANCH = /(?:\} )?(?:if|elif|else|for|while|switch|case|match|catch|except)\b/y;

function startsWith(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** Told from the text alone, so that it holds for any language, parsed or not. Entry 0 is unused. */
export function lineKindsOf(text: string): Uint8Array {
  const kinds: number[] = [LineKind.code];
  let inDocstring = false;
  let quotes = text.indexOf('"""');
  let start = 0;
  do {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const isDocstring = inDocstring || (quotes >= 0 && quotes < end);
    for (; quotes >= 0 && quotes < end; quotes = text.indexOf('"""', quotes + 3)) inDocstring = !inDocstring;
    while (text[start] === ' ' || text[start] === '\t') start++;
    if (isDocstring || startsWith(COMMENT, text, start)) kinds.push(LineKind.comment);
    else if (startsWith(IMPORT, text, start)) kinds.push(LineKind.import);
    else kinds.push(startsWith(BRANCH, text, start) ? LineKind.branch : LineKind.code);
    start = end;
  } while (start < text.length);
  return new Uint8Array(kinds);
}
