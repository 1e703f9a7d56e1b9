import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { counted } from '../../lib/host/figures.ts';
import { indexStatus } from '../../lib/index/status.ts';
import { loggedErrors } from '../../lib/repo/error-log.ts';
import type { Repo } from '../../lib/repo/root.ts';
import { findingsOf, type Finding } from './finding.ts';

const ERRORS_SHOWN = 5;

function checkIndex(repo: Repo): Finding {
  const { ok, warn, fail } = findingsOf('index');
  const status = indexStatus(repo);
  if (!status)
    return warn('There is no index yet. `skimline index` builds it, and so does the next session.');
  return status.files === 0
    ? fail('The index is empty. Check .gitignore, permissions.deny, index.exclude and the submodules.')
    : ok(`${counted(status.files, 'file')}, checked ${status.checkedAt ?? 'just now'}.`);
}

function checkErrors(repo: Repo): Finding[] {
  const { ok, warn } = findingsOf('errors');
  const errors = loggedErrors(repo);
  if (errors.length === 0) return [ok('No hook has logged an error.')];
  const heading = `${errors.length} logged in ${join(repo.stateDir, 'errors.log')}. The latest:`;
  return [heading, ...errors.slice(-ERRORS_SHOWN)].map(warn);
}

function checkIgnoreFile({ root }: Repo): Finding[] {
  const advice =
    'has no effect in Claude Code. To hide files, list them under permissions.deny, as in Read(./.env).';
  return existsSync(join(root, '.claudeignore'))
    ? [findingsOf('secrets').warn(`.claudeignore ${advice}`)]
    : [];
}

export function checkRepository(repo: Repo): Finding[] {
  return [checkIndex(repo), ...checkErrors(repo), ...checkIgnoreFile(repo)];
}
