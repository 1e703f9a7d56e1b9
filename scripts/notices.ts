import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<
    string,
    string
  >;
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file));
  return [
    `${name} ${version} (${license})`,
    ...files.map((file) => readFileSync(join(folder, file), 'utf8').trim()),
  ].join('\n\n');
}

/** The licences of the packages that these files belong to. Bundling them makes us their distributor. */
export function noticesFor(files: readonly string[]): string {
  const folders = files.flatMap(
    (file) => /^(?:text:)?(.*node_modules\/(?:@[^/]+\/)?[^/]+)\//.exec(file.replaceAll('\\', '/'))?.[1] ?? [],
  );
  const notices = [...new Set(folders.map((folder) => resolve(folder)))].map(noticeOf).sort();
  return `${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
