import { dirname, join } from 'node:path';

/** The folder of the bundles and grammars that are running now. */
export const runtimeDir =
  typeof BUNDLED === 'undefined' ? join(import.meta.dirname, '../../dist') : import.meta.dirname;

/**
 * Where to start a program by its name. Windows looks in the working directory first, as does a PATH with an empty
 * entry, so a repository could supply the program.
 */
export const NEUTRAL_FOLDER = dirname(process.execPath);
