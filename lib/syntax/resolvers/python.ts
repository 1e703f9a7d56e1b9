import {
  folderOf,
  joinPath,
  memoise,
  nameOf,
  nearest,
  type LanguageResolver,
  type Layout,
} from './layout.ts';

const FORMS = ['.py', '/__init__.py', '.pyi', '/__init__.pyi'];

export function python(layout: Layout): LanguageResolver {
  const moduleAt = (stem: string): string | undefined => FORMS.map((form) => stem + form).find(layout.has);

  /** The files of a module in every folder that can be on the import path: one that is no package itself. */
  const topLevel = memoise((stem) =>
    FORMS.flatMap((form) =>
      layout.endingWith(stem + form).filter((file) => {
        const root = file.slice(0, -(stem + form).length);
        return !root || !layout.has(`${root}__init__.py`);
      }),
    ),
  );

  function absolute(path: string, stem: string): string | undefined {
    // A lone `json.py` in some other folder is not what `import json` means.
    const reachable = topLevel(stem).filter((file) => {
      const folder = folderOf(file);
      const isLone = !stem.includes('/') && !nameOf(file).startsWith('__init__.');
      return !isLone || !folder || path.startsWith(`${folder}/`) || /^(?:src|lib)$/.test(nameOf(folder));
    });
    return nearest(path, reachable);
  }

  return {
    resolve(path, { from, names = [] }) {
      const dotted = from.replace(/^\.+/, '');
      const levels = from.length - dotted.length;
      const find = (...parts: string[]): string | undefined =>
        levels > 0
          ? moduleAt(joinPath(folderOf(path), '../'.repeat(levels - 1), ...parts))
          : absolute(path, parts.join('/'));

      const stem = dotted.replaceAll('.', '/');
      const own = find(stem);
      if (own && !nameOf(own).startsWith('__init__.')) return own;
      // Each name is a submodule, or something that the package's own file defines.
      return (names.length > 0 ? names.map((name) => find(stem, name) ?? own) : [own]).filter(
        (file) => file !== undefined,
      );
    },
  };
}
