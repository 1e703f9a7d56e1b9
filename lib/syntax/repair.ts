export function blank(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

/** The text as a preprocessor would leave it if every `#if` held, with each character still in its place. */
export function firstBranches(text: string): string {
  const skipping: boolean[] = [];
  return text.replace(/^(?:.*\\\r?\n)*.+/gm, (line) => {
    const directive = /^\s*#\s*(if|el|endif)/.exec(line)?.[1];
    if (directive === 'if') skipping.push(skipping.at(-1) ?? false);
    else if (directive) skipping.pop();
    if (directive === 'el') skipping.push(true);
    return directive || skipping.at(-1) ? blank(line) : line;
  });
}
