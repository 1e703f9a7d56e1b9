import { join } from 'node:path';

/** The folder of the bundles and grammars that are running now. */
export const runtimeDir =
  typeof BUNDLED === 'undefined' ? join(import.meta.dirname, '../../dist') : import.meta.dirname;
