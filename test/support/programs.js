import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * A program that npm cannot supply. Where it is missing its tests are skipped, unless SKIMLINE_TEST_ALL is set, as it
 * is in .ci/run.
 */
export function findProgram(names, isFit = () => true) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    [names].flat().map((name) => join(folder, name)),
  );
  const found = paths.find((path) => existsSync(path) && isFit(path));
  if (!found && process.env.SKIMLINE_TEST_ALL) throw new Error(`No suitable ${names} is on the PATH.`);
  return found;
}

export function findNode(lowest) {
  const versionOf = (node) => spawnSync(node, ['-v'], { encoding: 'utf8' }).stdout ?? '';
  return findProgram(
    'node',
    (node) => versionOf(node).localeCompare(`v${lowest}`, 'en', { numeric: true }) > 0,
  );
}
