import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import deny from 'text:../../lib/repo/deny.ts';
import distil from 'text:../../lib/logs/distil.ts';
import excerpt from 'text:../../lib/logs/excerpt.ts';
import root from 'text:../../lib/repo/root.ts';
import runner from 'text:../../lib/host/runner.ts';
import secrets from 'text:../../lib/repo/secrets.ts';
import settings from 'text:../../lib/repo/settings.ts';
import shell from 'text:../../lib/host/shell.ts';
import sieve from 'text:../../lib/logs/sieve.ts';

/** An installed Skimline has only its bundles, so the demo carries part of the source. */
const FILES = {
  'lib/host/runner.ts': runner,
  'lib/host/shell.ts': shell,
  'lib/logs/distil.ts': distil,
  'lib/logs/excerpt.ts': excerpt,
  'lib/logs/sieve.ts': sieve,
  'lib/repo/deny.ts': deny,
  'lib/repo/root.ts': root,
  'lib/repo/secrets.ts': secrets,
  'lib/repo/settings.ts': settings,
};

export const OWN_QUESTION = 'where are secrets redacted from a text?';

export function writeOwnSource(folder: string): void {
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
