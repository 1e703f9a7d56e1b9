import {
  folderOf,
  foldersAbove,
  groupBy,
  joinPath,
  memoise,
  nearest,
  type LanguageResolver,
  type Layout,
} from './layout.ts';

export function go(layout: Layout): LanguageResolver {
  const modules = groupBy(
    layout.endingWith('go.mod'),
    (path) => /^\s*module\s+"?([^\s"]+)/m.exec(layout.read(path) ?? '')?.[1],
  );
  const packageIn = memoise((folder) =>
    layout.filesIn(folder, '.go').filter((file) => !file.endsWith('_test.go')),
  );

  function foldersOf(path: string, from: string): string[] {
    if (from.startsWith('.')) return [joinPath(folderOf(path), from)];
    const inModules = [from, ...foldersAbove(from)].flatMap((name) => {
      const file = nearest(path, modules.get(name) ?? []);
      return file ? joinPath(folderOf(file), from.slice(name.length)) : [];
    });
    // The standard library imports itself without its module's name.
    const standard = modules.get('std')?.map((file) => joinPath(folderOf(file), from)) ?? [];
    // Without a go.mod, the first three segments are the repository's address.
    const withoutModule =
      modules.size === 0 && /^[^/]+\.[^/]+\/[^/]+\/[^/]+\//.test(from)
        ? [from.split('/').slice(3).join('/')]
        : [];
    return [...inModules, ...standard, ...withoutModule, `vendor/${from}`];
  }

  return {
    resolve: (path, { from }) => ({
      package:
        foldersOf(path, from)
          .map(packageIn)
          .find((files) => files.length > 0) ?? [],
    }),
    siblings: (path) =>
      path.endsWith('_test.go') ? layout.filesIn(folderOf(path), '.go') : packageIn(folderOf(path)),
  };
}
