import { moduleSegments } from '../index/words.ts';

/** A path, a dotted module or a stack frame in a prompt. */
export interface Mention {
  /** Lower-cased, without an extension. */
  segments: string[];
  /** Present when it is written as a file name, with its dot. */
  extension?: string;
  line?: number;
}

const MAX_MENTIONS = 40;
/** A path or a qualified name, and the line number that a stack frame or a link gives it. */
const PATH_LIKE =
  /([\w@\u00c0-\u1fff\u3040-\ud7ff-]+(?:(?:[./\\]+|::)[\w\u00c0-\u1fff\u3040-\ud7ff-]+)+)(?:(?:", line |#L|:|\()(\d{1,6}))?/y;
const EXTENSION =
  /\.(?:pyi?|[cm]?[jt]sx?|go|rs|java|kt|rb|php|cs|[ch](?:pp)?|cc|swift|vue|svelte|md|rst|txt|json|ya?ml|toml|xml|html|s?css|sh|sql|cfg|ini)$/i;

function mentionOf(token: string, line: string | undefined): Mention {
  const extension = EXTENSION.exec(token)?.[0].toLowerCase();
  const path = token.replace(/\\+|::/g, '/');
  const segments = extension ? moduleSegments(path) : path.toLowerCase().split(/[./]+/);
  return { segments, extension, line: line && extension ? Number(line) : undefined };
}

/** In the order of the text, but files before dotted names where there are too many. */
export function mentionsIn(text: string): Mention[] {
  const found = new Map<string, Mention>();
  for (const { index, 0: run } of text.matchAll(
    /[\w@\u00c0-\u1fff\u3040-\ud7ff][\w@./\\:\u00c0-\u1fff\u3040-\ud7ff-]*/g,
  )) {
    PATH_LIKE.lastIndex = index;
    const match = run.length > 3 && run.length < 300 ? PATH_LIKE.exec(text) : null;
    if (match && !/^[\d.]+$/.test(match[1]!)) found.set(match[0], mentionOf(match[1]!, match[2]));
  }
  const all = [...found.values()];
  return [...all.filter(({ extension }) => extension), ...all.filter(({ extension }) => !extension)].slice(
    0,
    MAX_MENTIONS,
  );
}
