import * as v from 'valibot';
import {
  folderOf,
  foldersAbove,
  joinPath,
  memoise,
  nearest,
  groupBy,
  readConfig,
  type LanguageResolver,
  type Layout,
} from './layout.ts';
import { aliasesFor } from './tsconfig.ts';

const EXTENSIONS = [
  '.ts',
  '.tsx',
  '.js',
  '.jsx',
  '.d.ts',
  '.mts',
  '.mjs',
  '.cts',
  '.cjs',
  '.json',
  '.vue',
  '.svelte',
];
const FORMS = [...EXTENSIONS, ...EXTENSIONS.map((extension) => `/index${extension}`)];
const BUILT = /^(?:\.\/)?(?:dist|build|lib|out)\/(?:(?:esm?|cjs|types|dts)\/)?/;

const text = v.fallback(v.optional(v.string()), undefined);
const Manifest = v.object({
  name: text,
  source: text,
  module: text,
  main: text,
  types: text,
  exports: v.optional(v.unknown()),
  imports: v.optional(v.unknown()),
});

/** What a map such as `paths` or `exports` gives for a name, with `*` filled in. The longest prefix comes first. */
function mapped(map: object, name: string): string[] {
  const prefixOf = (pattern: string): number => (pattern.includes('*') ? pattern.indexOf('*') : Infinity);
  return Object.entries(map)
    .filter(([pattern]) => name.startsWith(pattern.split('*')[0] ?? ''))
    .sort(([a], [b]) => prefixOf(b) - prefixOf(a))
    .flatMap(([pattern, targets]) => {
      const [before = '', after] = pattern.split('*');
      if (after === undefined ? name !== pattern : !name.endsWith(after)) return [];
      const filling = name.slice(before.length, name.length - (after?.length ?? 0));
      return leavesOf(targets).map((target) => target.replaceAll('*', () => filling));
    });
}

/** The paths under every condition of an `exports` entry. */
function leavesOf(entry: unknown): string[] {
  if (typeof entry === 'string') return [entry];
  return entry && typeof entry === 'object' ? Object.values(entry).flatMap(leavesOf) : [];
}

export function javascript(layout: Layout): LanguageResolver {
  const manifestIn = memoise((folder) => readConfig(layout, joinPath(folder, 'package.json'), Manifest));
  const packages = groupBy(layout.endingWith('package.json'), (path) => manifestIn(folderOf(path))?.name);
  const aliasesOf = aliasesFor(layout, (name) => packages.get(name)?.map(folderOf)[0]);

  /** TypeScript sources are imported by the name of their output. */
  const fileAt = memoise((path): string | undefined => {
    if (layout.has(path)) return path;
    const stem = path.replace(/\.(?:[cm]?jsx?|d\.[cm]?ts)$/, '');
    const form = FORMS.find((each) => layout.has(stem ? stem + each : each.slice(1)));
    return form && (stem ? stem + form : form.slice(1));
  });

  /** A package names its built files, which are seldom in the repository; their sources are. */
  function inPackage(folder: string, targets: (string | undefined)[]): string | undefined {
    const paths = targets.flatMap((target) =>
      target ? [target.replace(BUILT, 'src/'), target, target.replace(BUILT, '')] : [],
    );
    return firstFile(paths.map((path) => joinPath(folder, path)));
  }

  function firstFile(paths: string[]): string | undefined {
    return paths.map(fileAt).find(Boolean);
  }

  function entryOf(folder: string, subpath: string): string | undefined {
    const { exports, source, module, main, types } = manifestIn(folder) ?? {};
    const isMap = exports && typeof exports === 'object' && Object.keys(exports)[0]?.startsWith('.');
    const exported = mapped(isMap ? exports : { '.': exports }, `.${subpath}`);
    return inPackage(folder, [
      ...exported,
      ...(subpath ? [`.${subpath}`, `src${subpath}`] : [source, module, main, types, 'src/index', 'index']),
    ]);
  }

  function bare(path: string, from: string): string | undefined {
    const { paths, pathsBase, baseUrl } = aliasesOf(folderOf(path));
    const aliased = mapped(paths ?? {}, from).map((target) => joinPath(baseUrl ?? pathsBase ?? '', target));
    const found = firstFile(baseUrl === undefined ? aliased : [...aliased, joinPath(baseUrl, from)]);
    if (found) return found;

    if (/^(?:#|[@~]\/)/.test(from)) {
      const folder = foldersAbove(path).find(manifestIn) ?? '';
      // Bundlers commonly set `@/` or `~/` to the source folder, in a configuration that is code.
      const targets = from.startsWith('#')
        ? mapped(manifestIn(folder)?.imports ?? {}, from)
        : [`src/${from.slice(2)}`, from.slice(2)];
      return inPackage(folder, targets);
    }
    const name = /^(?:@[^/]+\/)?[^/]+/.exec(from)?.[0] ?? from;
    const manifest = nearest(path, packages.get(name) ?? []);
    return manifest && entryOf(folderOf(manifest), from.slice(name.length));
  }

  return {
    resolve(path, imported) {
      const from = imported.from.replace(/\?.*/, '');
      if (!from.startsWith('.')) return bare(path, from);
      const target = joinPath(folderOf(path), from);
      const namesFolder = /(?:^|\/)\.{0,2}$/.test(from);
      return (
        fileAt(namesFolder ? joinPath(target, 'index') : target) ??
        (manifestIn(target) && entryOf(target, ''))
      );
    },
  };
}
