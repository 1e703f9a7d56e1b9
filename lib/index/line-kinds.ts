/** What a line of code mostly is. A word in a comment explains a thing; in a statement, it does it. */
export const LineKind = { code: 0, comment: 1, import: 2, branch: 3 } as const;

const LINE_START =
  /^\s*(?:(\/[/*]|#(?![[!]|include|define|if)|\*(?:\s|\/|$))|((?:import|use|using|from|#include)\s)|((?:\} )?(?:if|elif|else|for|while|switch|case|match|catch|except)\b))/;

/** Told from the text alone, so that it holds for any language, parsed or not. Entry 0 is unused. */
export function lineKindsOf(lines: readonly string[]): Uint8Array {
  const kinds = new Uint8Array(lines.length + 1);
  let inDocstring = false;
  lines.forEach((line, at) => {
    const quotes = line.includes('"""') ? line.split('"""').length - 1 : 0;
    const start = inDocstring || quotes > 0 ? undefined : LINE_START.exec(line);
    if (start === undefined || start?.[1]) kinds[at + 1] = LineKind.comment;
    else if (start) kinds[at + 1] = start[2] ? LineKind.import : LineKind.branch;
    if (quotes % 2 === 1) inDocstring = !inDocstring;
  });
  return kinds;
}
