import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export function stateFiles({ stateDir }) {
  const names = existsSync(stateDir) ? readdirSync(stateDir, { recursive: true }) : [];
  return names.map((name) => join(stateDir, name)).filter((path) => statSync(path).isFile());
}

/** Everything that Skimline has written for a repository, as one text. */
export function stateText(repo) {
  return stateFiles(repo)
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
}
