import { folderOf, groupBy, memoise, nameOf, nearest, type LanguageResolver, type Layout } from './layout.ts';

export function java(layout: Layout): LanguageResolver {
  const folders = [...new Set(layout.paths.filter((path) => path.endsWith('.java')).map(folderOf))];
  const foldersByName = groupBy(folders, nameOf);

  /** A package spans every source set that has its folders. */
  const filesOf = memoise((stem) =>
    (foldersByName.get(nameOf(stem)) ?? [])
      .filter((folder) => `/${folder}`.endsWith(`/${stem}`))
      .flatMap((folder) => layout.filesIn(folder, '.java')),
  );

  return {
    resolve(path, { from }) {
      const parts = from.split('.');
      // The first capitalised part is the class; any after it are nested classes and members.
      const classAt = parts.findIndex((part) => /^\p{Lu}/u.test(part));
      if (classAt < 0 && parts.at(-1) === '*') return { package: filesOf(parts.slice(0, -1).join('/')) };
      const stem = (classAt < 0 ? parts : parts.slice(0, classAt + 1)).join('/');
      return nearest(path, layout.endingWith(`${stem}.java`));
    },
    siblings(path) {
      const folder = folderOf(path);
      const [, module = '', sourceSet, stem] = /^(.*?)\bsrc\/([^/]+)\/java\/(.+)$/.exec(folder) ?? [];
      const own = layout.filesIn(folder, '.java');
      return stem && sourceSet !== 'main'
        ? [...own, ...layout.filesIn(`${module}src/main/java/${stem}`, '.java')]
        : own;
    },
  };
}
