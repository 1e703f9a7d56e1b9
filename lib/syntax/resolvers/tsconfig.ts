import * as v from 'valibot';
import { folderOf, joinPath, memoise, readConfig, type Layout } from './layout.ts';

interface Aliases {
  baseUrl?: string;
  paths?: object;
  /** The folder of the file that sets `paths`, which they start from when there is no `baseUrl`. */
  pathsBase?: string;
}

const Config = v.object({
  extends: v.optional(v.union([v.string(), v.array(v.string())]), []),
  references: v.optional(v.array(v.object({ path: v.string() })), []),
  compilerOptions: v.optional(
    v.object({ baseUrl: v.nullish(v.string()), paths: v.nullish(v.record(v.string(), v.unknown())) }),
    {},
  ),
});

/** The aliases in force in each folder: those of the nearest tsconfig.json or jsconfig.json. */
export function aliasesFor(
  layout: Layout,
  packageFolder: (name: string) => string | undefined,
): (folder: string) => Aliases {
  const known = new Map<string, Aliases>();

  function locate(folder: string, name: string): string | undefined {
    const [, packageName = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(name) ?? [];
    const base = name.startsWith('.') ? folder : packageFolder(packageName);
    const path = joinPath(base ?? folder, base === undefined || name.startsWith('.') ? name : subpath);
    return [path, `${path}.json`, joinPath(path, 'tsconfig.json')].find(layout.has);
  }

  function load(path: string | undefined): Aliases {
    if (path === undefined) return {};
    const config = known.has(path) ? undefined : readConfig(layout, path, Config);
    if (!config) return known.get(path) ?? {};
    // Set first, so that files which extend each other come to an end.
    const aliases: Aliases = {};
    known.set(path, aliases);

    const folder = folderOf(path);
    const { baseUrl, paths } = config.compilerOptions;
    for (const name of [config.extends].flat()) Object.assign(aliases, load(locate(folder, name)));
    if (typeof baseUrl === 'string') aliases.baseUrl = joinPath(folder, baseUrl);
    if (paths) Object.assign(aliases, { paths, pathsBase: folder });

    // A solution file only lists the configurations beside it.
    const parts = config.references.map((reference) => locate(folder, reference.path));
    const beside = parts.filter((part) => part && folderOf(part) === folder).map(load);
    return Object.assign(aliases, aliases.paths ? {} : beside.find((part) => part.paths));
  }

  const inFolder: (folder: string) => Aliases = memoise((folder) => {
    const path = ['tsconfig.json', 'jsconfig.json'].map((name) => joinPath(folder, name)).find(layout.has);
    return path || !folder ? load(path) : inFolder(folderOf(folder));
  });
  return inFolder;
}
