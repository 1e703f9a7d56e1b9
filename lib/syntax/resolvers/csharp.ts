import {
  folderOf,
  foldersAbove,
  groupBy,
  memoise,
  nameOf,
  type LanguageResolver,
  type Layout,
} from './layout.ts';

/** A file's namespace is taken from the usual convention: its project's root namespace, then its folders. */
export function csharp(layout: Layout): LanguageResolver {
  const rootNamespaceIn = memoise((folder) => {
    const [project] = layout.filesIn(folder, '.csproj');
    return (
      project &&
      (/<RootNamespace>([\w.]+)</.exec(layout.read(project) ?? '')?.[1] ??
        nameOf(project).replace(/\.csproj$/, ''))
    );
  });

  const namespaceIn = memoise((folder) => {
    const root = [folder, ...foldersAbove(folder)].find(rootNamespaceIn);
    const parts =
      root === undefined
        ? [folder.replace(/^src\//, '')]
        : [rootNamespaceIn(root), folder.slice(root.length)];
    return parts.join('/').split('/').filter(Boolean).join('.');
  });

  const namespaces = groupBy(layout.paths, (path) =>
    path.endsWith('.cs') ? namespaceIn(folderOf(path)) : undefined,
  );

  return {
    resolve(_path, { from }) {
      const files = namespaces.get(from);
      if (files) return { package: files };
      // `using static` and aliases name a type.
      const dot = from.lastIndexOf('.');
      return namespaces.get(from.slice(0, dot))?.find((file) => nameOf(file) === `${from.slice(dot + 1)}.cs`);
    },
    siblings: (path) => layout.filesIn(folderOf(path), '.cs'),
  };
}
