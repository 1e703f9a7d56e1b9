import { folderOf, joinPath, nearest, type LanguageResolver, type Layout } from './layout.ts';

/** The folders that gems and test runners put on the load path. */
const LOAD_PATH = /(?:^|(?:^|\/)(?:lib|spec|test|app\/\w+)\/)$/;

export function ruby(layout: Layout): LanguageResolver {
  return {
    resolve(path, { from }) {
      const file = from.endsWith('.rb') ? from : `${from}.rb`;
      if (from.startsWith('.')) return [joinPath(folderOf(path), file)].find(layout.has);
      return nearest(
        path,
        layout.endingWith(file).filter((found) => LOAD_PATH.test(found.slice(0, -file.length))),
      );
    },
    siblings: (path) => layout.filesIn(folderOf(path), '.rb'),
  };
}
