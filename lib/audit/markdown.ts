const FRONT_MATTER = /^---\n([\s\S]*?)\n---(?:\n|$)/;

/**
 * A top-level field of the front matter, as written. It is not parsed as YAML, since the clients accept
 * descriptions that YAML does not.
 */
export function field(text: string, name: string): string | undefined {
  const matter = FRONT_MATTER.exec(text)?.[1] ?? '';
  const value = new RegExp(`^${name}:(.*(?:\\n(?![\\w-]+:(?:\\s|$)).*)*)`, 'm').exec(matter)?.[1];
  return value
    ?.replace(/^\s*[|>][-+]?\n/, '')
    .replace(/\s+/g, ' ')
    .trim();
}

function blanked(text: string): string {
  return text.replace(/[^\n]/g, '');
}

/** What the model gets: no front matter and no comments. Line numbers stay as they were. */
export function bodyOf(text: string): string {
  return text.replace(FRONT_MATTER, blanked).replace(/^<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm, blanked);
}

/** Each line outside fenced code, and an empty one for each inside. */
export function proseLines(text: string): string[] {
  let fence: string | undefined;
  return text.split('\n').map((line) => {
    const mark = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    const wasInside = fence !== undefined;
    if (mark) fence = !fence ? mark : mark.startsWith(fence) ? undefined : fence;
    return mark || wasInside ? '' : line;
  });
}
