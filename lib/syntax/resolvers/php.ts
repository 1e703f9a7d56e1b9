import * as v from 'valibot';
import { folderOf, joinPath, nearest, readConfig, type LanguageResolver, type Layout } from './layout.ts';

const Folders = v.record(v.string(), v.union([v.string(), v.array(v.string())]));
const Autoload = v.optional(v.object({ 'psr-4': v.optional(Folders, {}) }), {});
const Composer = v.object({ autoload: Autoload, 'autoload-dev': Autoload });

export function php(layout: Layout): LanguageResolver {
  const namespaces = layout.endingWith('composer.json').flatMap((path) =>
    Object.values(readConfig(layout, path, Composer) ?? {})
      .flatMap((autoload) => Object.entries(autoload['psr-4']))
      .flatMap(([prefix, folders]) =>
        [folders].flat().map((folder) => ({
          prefix: prefix.replaceAll('\\', '/'),
          folder: joinPath(folderOf(path), folder),
        })),
      ),
  );

  return {
    resolve(path, { from }) {
      if (from.startsWith('.')) return [joinPath(folderOf(path), from), joinPath(from)].find(layout.has);
      const file = `${from.replace(/^\\/, '').replaceAll('\\', '/')}.php`;
      const autoloaded = namespaces
        .filter(({ prefix }) => file.startsWith(prefix))
        .map(({ prefix, folder }) => joinPath(folder, file.slice(prefix.length)));
      return (
        autoloaded.find(layout.has) ??
        (file.includes('/') ? nearest(path, layout.endingWith(file)) : undefined)
      );
    },
    siblings: (path) => layout.filesIn(folderOf(path), '.php'),
  };
}
