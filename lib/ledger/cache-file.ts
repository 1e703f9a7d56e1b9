import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { version } from '../../package.json';
import { PRICES_DATE, pricesSection } from '../host/prices.ts';
import { fieldsOf } from '../host/transcript.ts';
import { dataDir } from '../repo/home.ts';
import type { Settings } from '../repo/settings.ts';
import { parseJsonLine, PRIVATE_FILE, stateFile } from '../repo/state.ts';
import { readText } from '../repo/text.ts';
import type { Scope } from './records.ts';

const CACHE_VERSION = 1;

/** Figures that were worked out earlier. They hold only for the same program, prices and time zone. */
export function cacheFile<T>(name: string, { repo, all, env }: Scope, settings: Settings) {
  const owner = all ? undefined : repo;
  const folder = owner?.stateDir ?? dataDir(env);
  const zone = new Date(0).getTimezoneOffset();
  const basis = JSON.stringify([CACHE_VERSION, version, PRICES_DATE, settings.of(pricesSection()), zone]);
  return {
    load(): T | undefined {
      const stored = fieldsOf(parseJsonLine(readText(join(folder, name)) ?? ''));
      return stored.basis === basis ? (stored.content as T) : undefined;
    },
    save(content: T): void {
      try {
        const path = owner ? stateFile(owner, name) : join(folder, name);
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        writeFileAtomic.sync(path, JSON.stringify({ basis, content }), { mode: PRIVATE_FILE, fsync: false });
      } catch {
        // On a read-only disk the report is as good, and only the next one slower.
      }
    },
  };
}
