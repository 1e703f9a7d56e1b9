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

/** A mention that could mean a given file, and the number of path segments on which they agree. */
export interface Fit {
  mention: Mention;
  shared: number;
}

/** The same name in another folder is probably another project's file. */
const NAMESAKE = 0.3;

/** `segments` are those of the file's module. A dotted name may go on past the module, with a member. */
export function fitsOf(mentions: readonly Mention[], path: string, segments: readonly string[]): Fit[] {
  const name = segments.at(-1)!;
  const fits: Fit[] = [];
  for (const mention of mentions) {
    const end = mention.segments.lastIndexOf(name);
    if (end < 0) continue;
    if (
      mention.extension &&
      (end < mention.segments.length - 1 || !path.toLowerCase().endsWith(mention.extension))
    )
      continue;
    let shared = 1;
    while (shared <= end && mention.segments[end - shared] === segments[segments.length - 1 - shared])
      shared++;
    const isNamesake = mention.extension && shared === 1 && end > 0 && segments.length > 1;
    fits.push({ mention, shared: isNamesake ? NAMESAKE : shared });
  }
  return fits;
}
