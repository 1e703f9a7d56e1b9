import { folderOf, joinPath, nearest, type LanguageResolver, type Layout } from './layout.ts';

/** Include paths live in build scripts, so the nearest file with the right ending stands in for them. */
export function c(layout: Layout): LanguageResolver {
  return {
    resolve: (path, { from }) =>
      [joinPath(folderOf(path), from)].find(layout.has) ?? nearest(path, layout.endingWith(from)),
  };
}
