import { parse } from 'smol-toml';
import * as v from 'valibot';
import { attempt } from '../../repo/failure.ts';
import {
  folderOf,
  foldersAbove,
  groupBy,
  joinPath,
  memoise,
  nameOf,
  nearest,
  type LanguageResolver,
  type Layout,
} from './layout.ts';

const Target = v.object({ name: v.optional(v.string()), path: v.optional(v.string()) });
const Manifest = v.object({
  package: v.optional(Target),
  lib: v.optional(Target),
  bin: v.optional(v.array(Target), []),
});

function manifestOf(text = ''): v.InferOutput<typeof Manifest> | undefined {
  // A manifest in the middle of an edit must not stop the index.
  return attempt(() => v.parse(Manifest, parse(text)));
}

export function rust(layout: Layout): LanguageResolver {
  const roots = new Set<string>();
  const libraryNames = new Map<string, string>();
  for (const path of layout.endingWith('Cargo.toml')) {
    const { package: crate, lib, bin = [] } = manifestOf(layout.read(path)) ?? {};
    const name = lib?.name ?? crate?.name;
    const library = joinPath(folderOf(path), lib?.path ?? 'src/lib.rs');
    if (name && layout.has(library)) libraryNames.set(library, name.replaceAll('-', '_'));
    for (const target of [lib, ...bin]) if (target?.path) roots.add(joinPath(folderOf(path), target.path));
  }
  const libraries = groupBy([...libraryNames.keys()], (path) => libraryNames.get(path));

  function isRoot(file: string): boolean {
    if (roots.has(file) || /(?:^|\/)(?:lib|main)\.rs$|(?:^|\/)src\/bin\/[^/]+$/.test(file)) return true;
    const folder = folderOf(file);
    return (
      /^(?:tests|examples|benches)$/.test(nameOf(folder)) &&
      layout.has(joinPath(folderOf(folder), 'Cargo.toml'))
    );
  }

  function childOf(file: string, name: string): string | undefined {
    const folder = isRoot(file) || nameOf(file) === 'mod.rs' ? folderOf(file) : file.slice(0, -3);
    return [`${name}.rs`, `${name}/mod.rs`].map((child) => joinPath(folder, child)).find(layout.has);
  }

  const parentOf = memoise((file): string | undefined => {
    if (isRoot(file)) return undefined;
    return foldersAbove(nameOf(file) === 'mod.rs' ? folderOf(file) : file)
      .flatMap((folder) => [
        `${folder}.rs`,
        ...['mod.rs', 'lib.rs', 'main.rs'].map((name) => joinPath(folder, name)),
        ...layout.filesIn(folder, '.rs').filter((other) => roots.has(other)),
      ])
      .find((parent) => parent !== file && layout.has(parent));
  });

  function rootOf(file: string): string {
    const seen = new Set<string>();
    let root = file;
    for (let parent = parentOf(root); parent && !seen.has(parent); parent = parentOf(root))
      seen.add((root = parent));
    return root;
  }

  function startOf(path: string, first: string): string | undefined {
    if (first === 'crate') return rootOf(path);
    if (first === 'self') return path;
    if (first === 'super') return parentOf(path);
    const library = nearest(path, libraries.get(first) ?? []);
    return childOf(path, first) ?? library;
  }

  return {
    /** Follows the path while its segments are files; the rest are items of the last one. */
    resolve(path, { from }) {
      const [first = '', ...rest] = from.replace(/^::/, '').split('::');
      let file = startOf(path, first);
      for (const name of rest) {
        const next = file && (name === 'super' ? parentOf(file) : childOf(file, name));
        if (!next) break;
        file = next;
      }
      return file;
    },
  };
}
