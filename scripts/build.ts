/**
 * Writes dist/, one flat folder of CommonJS bundles: one per hook, command and `*.entry.ts` file. A dynamic
 * `import()` of a project file becomes a bundle of its own, so heavy parts cost nothing until they are used.
 */
import { build, type BuildOptions, type Plugin } from 'esbuild';
import ranks from 'gpt-tokenizer/bpeRanks/o200k_base';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, relative, resolve } from 'node:path';
import { precompile } from '../lib/repo/bundles.ts';
import { COMMON_TOKENS } from '../lib/views/tokenizer.ts';
import { writeCatalogue } from './catalogue.ts';
import { noticesFor } from './notices.ts';
import manifest from '../package.json';

const root = resolve(import.meta.dirname, '..');
const dist = join(root, 'dist');
const require = createRequire(import.meta.url);
const grammars = Object.keys(manifest.devDependencies).filter((name) => name.startsWith('tree-sitter-'));
const bundles = new Map<string, string>();

/** hooks/stop.ts is hook-stop, commands/query.ts is command-query, and x/cli.entry.ts is cli. */
function bundleOf(source: string): string {
  const name = source.endsWith('.entry.ts')
    ? basename(source, '.entry.ts')
    : relative(root, source)
        .replace(/^(hook|command)s(?=[\\/][^\\/]+$)/, '$1')
        .replace(/\.ts$/, '')
        .replace(/[\\/]/g, '-');
  bundles.set(name, source);
  return `./${name}.cjs`;
}

const onDemand: Plugin = {
  name: 'on-demand',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import'
        ? { path: bundleOf(resolve(resolveDir, path)), namespace: 'bundle' }
        : undefined,
    );
    // Imported directly, a CommonJS bundle would offer all its exports as its default one.
    onLoad({ filter: /./, namespace: 'bundle' }, ({ path }) => ({
      contents: `export * from '${path}'; export default require('${path}').default;`,
    }));
    onResolve({ filter: /./, namespace: 'bundle' }, ({ path }) => ({ path, external: true }));
  },
};

/** `import source from 'text:package/file.js'` embeds a file as a string. */
const embedText: Plugin = {
  name: 'embed-text',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^text:/ }, ({ path, resolveDir }) => ({
      path: path.startsWith('text:.')
        ? resolve(resolveDir, path.slice(5))
        : join(root, 'node_modules', path.slice(5)),
      namespace: 'text',
    }));
    onLoad({ filter: /./, namespace: 'text' }, ({ path }) => ({
      contents: readFileSync(path),
      loader: 'text',
    }));
  },
};

/** jsonc-parser fills the tables of its formatter as it loads, which would cost every hook half a millisecond. */
const dropUnusedFormatter: Plugin = {
  name: 'drop-unused-formatter',
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/(?:impl\/)?(?:format|edit|string-intern)$/ }, ({ path, resolveDir }) =>
      resolveDir.includes('jsonc-parser')
        ? { path: join(resolveDir, `${path}.js`), sideEffects: false }
        : undefined,
    );
  },
};

const dropRareTokens: Plugin = {
  name: 'drop-rare-tokens',
  setup({ onLoad }) {
    onLoad({ filter: /bpeRanks[\\/]o200k_base\.js$/ }, () => ({
      contents: `export default JSON.parse(${JSON.stringify(JSON.stringify(ranks.slice(0, COMMON_TOKENS)))})`,
    }));
  },
};

function findEntries(): void {
  for (const folder of ['hooks', 'commands', 'installer', 'lib']) {
    for (const file of readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })) {
      const isTopLevel = ['hooks', 'commands'].includes(folder) && /^[^\\/]+\.ts$/.test(file);
      if (isTopLevel || file.endsWith('.entry.ts')) bundleOf(join(root, folder, file));
    }
  }
}

function copyGrammars(): void {
  copyFileSync(require.resolve('web-tree-sitter/web-tree-sitter.wasm'), join(dist, 'web-tree-sitter.wasm'));
  for (const grammar of grammars) {
    const folder = join(require.resolve(`${grammar}/package.json`), '..');
    for (const file of readdirSync(folder).filter((name) => name.endsWith('.wasm'))) {
      copyFileSync(join(folder, file), join(dist, file));
    }
  }
}

/** From the bundle, since only the build can load sources that embed files. */
function writeSchema(): void {
  const bundle = join(dist, 'schema.cjs');
  const { settingsSchema } = require(bundle) as { settingsSchema(): object };
  writeFileSync(join(dist, 'skimline.schema.json'), `${JSON.stringify(settingsSchema(), null, 2)}\n`);
  rmSync(bundle);
}

const OPTIONS = {
  outdir: dist,
  outExtension: { '.js': '.cjs' },
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  supported: { 'dynamic-import': false },
  // Its ES module build declares a `require` of its own, which would shadow the bundle's.
  alias: { 'web-tree-sitter': join(root, 'node_modules/web-tree-sitter/web-tree-sitter.cjs') },
  // Some libraries locate themselves through import.meta.url, which CommonJS lacks.
  define: { 'import.meta.url': '__filename', 'import.meta.dirname': '__dirname', BUNDLED: 'true' },
  plugins: [onDemand, embedText, dropUnusedFormatter, dropRareTokens],
  logLevel: 'warning',
} satisfies BuildOptions;

/** Returns the files that went in. Building a bundle can name further ones. */
async function buildBundles(): Promise<string[]> {
  const inputs: string[] = [];
  const built = new Set<string>();
  while (built.size < bundles.size) {
    const pending = [...bundles].filter(([name]) => !built.has(name));
    for (const [name] of pending) built.add(name);
    const { metafile } = await build({
      ...OPTIONS,
      entryPoints: Object.fromEntries(pending),
      metafile: true,
    });
    inputs.push(...Object.keys(metafile.inputs));
  }
  return inputs;
}

/** Puts a starter in a program's place, which loads it with its code cache. */
async function addStarter(name: string): Promise<void> {
  const main = `./main-${name}.cjs`;
  renameSync(join(dist, `${name}.cjs`), join(dist, main));
  const define = { ...OPTIONS.define, MAIN: JSON.stringify(main) };
  const banner = { js: '#!/usr/bin/env node' };
  await build({ ...OPTIONS, entryPoints: { [name]: join(root, 'scripts/starter.ts') }, define, banner });
}

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
findEntries();
copyGrammars();
const shipped = [
  ...(await buildBundles()),
  ...grammars.map((name) => require.resolve(`${name}/package.json`)),
];
writeFileSync(join(dist, 'THIRD-PARTY-LICENSES.txt'), noticesFor(shipped));
writeSchema();
writeCatalogue();
await Promise.all(
  [...bundles.keys()].filter((name) => /^(?:hook-.*|agent-hook|cli)$/.test(name)).map(addStarter),
);
chmodSync(join(dist, 'cli.cjs'), 0o755);
precompile(dist);
