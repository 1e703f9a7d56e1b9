import type { IndexStatus } from '../../lib/index/status.ts';

const count = (value: number): string => value.toLocaleString('en-US');

export function renderIndexStatus(status: IndexStatus): string {
  const roles = Object.entries(status.roles).filter(([role]) => role !== 'skipped');
  const byRole = roles.sort(([, a], [, b]) => b - a).map(([role, files]) => `${count(files)} ${role}`);
  return [
    `Files      ${count(status.files)}${byRole.length > 0 ? ` (${byRole.join(', ')})` : ''}`,
    `Symbols    ${status.unparsed === 0 ? 'complete' : `${count(status.unparsed)} files still to parse`}`,
    `Graph      ${count(status.dependencies)} dependencies between files`,
    `History    ${status.head ? `${count(status.commits)} commits up to ${status.head.slice(0, 10)}` : 'none'}`,
    `Size       ${(status.bytes / 1e6).toFixed(1)} MB`,
    `Checked    ${status.checkedAt ?? 'in progress'}`,
  ].join('\n');
}
