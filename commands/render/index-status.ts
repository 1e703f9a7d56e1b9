import { counted, grouped } from '../../lib/host/figures.ts';
import type { IndexStatus } from '../../lib/index/status.ts';

export function renderIndexStatus(status: IndexStatus): string {
  const roles = Object.entries(status.roles).filter(([role]) => role !== 'skipped');
  const byRole = roles.sort(([, a], [, b]) => b - a).map(([role, files]) => `${grouped(files)} ${role}`);
  return [
    `Files      ${grouped(status.files)}${byRole.length > 0 ? ` (${byRole.join(', ')})` : ''}`,
    `Symbols    ${status.unparsed === 0 ? 'complete' : `${counted(status.unparsed, 'file')} still to parse`}`,
    `Graph      ${counted(status.dependencies, 'link')} between files`,
    `History    ${status.head ? `${counted(status.commits, 'commit')} up to ${status.head.slice(0, 10)}` : 'none'}`,
    `Size       ${(status.bytes / 1e6).toFixed(1)} MB`,
    `Checked    ${status.checkedAt ?? 'in progress'}`,
  ].join('\n');
}
