/** A file's text, or undefined where there is no file. */
export type Text = string | undefined;

/** Our part of one file. Both directions are idempotent, and leave the rest of the file as it is. */
export interface Edit {
  path: string;
  /** False takes our part out, if it is there. Undefined leaves it, or its absence, as it is. */
  wanted: boolean | undefined;
  add(text: Text): Text;
  /** `original` is the file before the install. It tells the user's entries from ours where no mark can. */
  remove(text: string, original: Text): Text;
}

export const OWN_MARK = 'Written by skimline install. Delete this line to keep the file as your own.';

export const BLOCK_MARKS: [string, string] = ['<!-- skimline -->', '<!-- /skimline -->'];

export function isOwnFile(text: Text): boolean {
  return text?.includes(OWN_MARK) ?? false;
}

/** A whole file, whose `content` holds OWN_MARK. A file without the mark is the user's, and stays. */
export function ownFile(path: string, content: string, wanted: Edit['wanted']): Edit {
  return {
    path,
    wanted,
    add: (text) => (text === undefined || isOwnFile(text) ? withNewlinesOf(text, content) : text),
    remove: (text) => (isOwnFile(text) ? undefined : text),
  };
}

/** A Markdown file of ours, with front matter. */
export function ownMarkdown(fields: Record<string, string | boolean>, body: string): string {
  const header = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return ['---', `# ${OWN_MARK}`, ...header, '---', '', body, ''].join('\n');
}

export function withNewlinesOf(text: Text, addition: string): string {
  return text?.includes('\r\n') ? addition.replaceAll('\n', '\r\n') : addition;
}

/** Lines between two marks in a file of the user's. */
export function markedBlock(
  path: string,
  [open, close]: [string, string],
  body: string,
  wanted: Edit['wanted'],
): Edit {
  function cut(text: string): [before: string, after: string] | undefined {
    const end = text.indexOf(close);
    const start = end < 0 ? -1 : text.lastIndexOf(open, end);
    return start < 0 ? undefined : [text.slice(0, start), text.slice(end + close.length)];
  }
  return {
    path,
    wanted,
    add(text = '') {
      const block = withNewlinesOf(text, `${open}\n${body}\n${close}`);
      const newline = withNewlinesOf(text, '\n');
      const [before, after] = cut(text) ?? [text && text + newline, newline];
      return before + block + after;
    },
    remove(text, original) {
      const parts = cut(text);
      if (!parts) return text;
      const after = parts[1].replace(/^\r?\n/, '');
      const before = after ? parts[0].replace(/(?<=\n)\r?\n$/, '') : parts[0].replace(/\r?\n$/, '');
      return before + after || (original === '' ? '' : undefined);
    },
  };
}
