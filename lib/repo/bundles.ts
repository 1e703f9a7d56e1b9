import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { runtimeDir } from './runtime.ts';

// Compiling a bundle is a third of a hook's work, and Node 20 has no compile cache. So bundles are loaded here, with
// V8's code cache from beside them. V8 refuses a cache of another version, and then compiles as usual.

const cacheOf = (folder: string, name: string): string => join(folder, `.${name}.v8-${process.versions.v8}`);

function compile(folder: string, name: string, cachedData?: Buffer): Script {
  const filename = join(folder, name);
  const source = `(function(require,module,exports,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`;
  return new Script(source, { filename, cachedData });
}

const loaded = new Map<string, unknown>();

/** The `require` of every bundle: it takes `./name.cjs` in the runtime's folder, or one of Node's own modules. */
export function loadBundle(name: string): unknown {
  if (!name.startsWith('./')) return process.getBuiltinModule(name);
  if (!loaded.has(name)) {
    const [file, module] = [name.slice(2), { exports: {} }];
    const cache = cacheOf(runtimeDir, file);
    const script = compile(runtimeDir, file, existsSync(cache) ? readFileSync(cache) : undefined);
    const run = script.runInThisContext() as (...args: unknown[]) => void;
    run(loadBundle, module, module.exports, join(runtimeDir, file), runtimeDir);
    loaded.set(name, module.exports);
  }
  return loaded.get(name);
}

/** Larger bundles are those of slow commands, which would hardly gain. */
const MAX_CACHED_BYTES = 160_000;

/** Writes the caches that this version of Node lacks. Only the build and the installer do: hooks just read them. */
export function precompile(folder: string): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  for (const name of readdirSync(folder).filter(
    (file) => file.endsWith('.cjs') && !existsSync(cacheOf(folder, file)),
  )) {
    const source = readFileSync(join(folder, name), 'utf8');
    const isStarter = source.startsWith('#!');
    if (isStarter || source.length > MAX_CACHED_BYTES) continue;
    // Every function is compiled, and then the flag is put back: a cache holds only under the flags it is made with.
    setFlagsFromString('--no-lazy');
    const script = compile(folder, name);
    setFlagsFromString('--lazy');
    writeFileSync(cacheOf(folder, name), script.createCachedData());
  }
}
