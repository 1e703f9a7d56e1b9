import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A private folder that `using` removes at the end of its block. */
export function temporaryFolder(): { path: string } & Disposable {
  const path = realpathSync.native(mkdtempSync(join(tmpdir(), 'skimline-')));
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true, maxRetries: 3 }) };
}
