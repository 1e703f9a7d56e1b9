import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const folder = join(import.meta.dirname, '../tools');

/** A path inside test/tools/node_modules, such as `toolPath('@google', 'gemini-cli')`. */
export function toolPath(...parts) {
  const path = join(folder, 'node_modules', ...parts);
  if (!existsSync(path)) throw new Error(`${path} is missing. Run: npm ci --prefix test/tools`);
  return path;
}

/** Loads a library of test/tools, such as playwright-core. */
export const requireTool = createRequire(join(folder, 'package.json'));

/** A file of the package that holds a tool's binary for this platform. */
export function platformFile(tool, platformPackage, ...parts) {
  const manifest = createRequire(toolPath(tool, 'package.json')).resolve(`${platformPackage}/package.json`);
  return join(manifest, '..', ...parts);
}
