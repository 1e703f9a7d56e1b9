import { languageOf } from './language.ts';
import { c } from './resolvers/c.ts';
import { csharp } from './resolvers/csharp.ts';
import { go } from './resolvers/go.ts';
import { java } from './resolvers/java.ts';
import { javascript } from './resolvers/javascript.ts';
import { layoutOf, type LanguageResolver, type Layout, type Project } from './resolvers/layout.ts';
import { php } from './resolvers/php.ts';
import { python } from './resolvers/python.ts';
import { ruby } from './resolvers/ruby.ts';
import { rust } from './resolvers/rust.ts';
import type { Import } from './structure.ts';

interface Resolver {
  /** `wholePackage` marks an import that names a set of files, of which the importer may use only a few. */
  resolve(path: string, imported: Import): { files: string[]; wholePackage: boolean };
  /** The files that are visible without an import. */
  siblings(path: string): string[];
}

const RESOLVERS: Record<string, (layout: Layout) => LanguageResolver> = {
  python,
  javascript,
  typescript: javascript,
  go,
  rust,
  java,
  php,
  ruby,
  c,
  cpp: c,
  csharp,
};

/** True for the files whose content changes what imports resolve to. */
export function isResolverConfig(path: string): boolean {
  return /(?:^|\/)(?:[tj]sconfig[^/]*\.json|package\.json|go\.mod|Cargo\.toml|composer\.json|[^/]+\.csproj)$/.test(
    path,
  );
}

/** Paths are relative to the root, with forward slashes. */
export function createResolver(project: Project): Resolver {
  const layout = layoutOf(project);
  const made = new Map<unknown, LanguageResolver>();

  function resolverFor(path: string): LanguageResolver | undefined {
    const make = RESOLVERS[languageOf(path) ?? ''];
    if (make && !made.has(make)) made.set(make, make(layout));
    return made.get(make);
  }

  return {
    resolve(path, imported) {
      const found = imported.from ? resolverFor(path)?.resolve(path, imported) : undefined;
      const wholePackage = typeof found === 'object' && 'package' in found;
      const files = wholePackage ? found.package : [...new Set([found ?? []].flat())];
      return { files: files.filter((file) => file !== path), wholePackage };
    },
    siblings: (path) =>
      resolverFor(path)
        ?.siblings?.(path)
        .filter((file) => file !== path) ?? [],
  };
}
