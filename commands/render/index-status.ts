import { compact, counted } from '../../lib/host/figures.ts';
import type { IndexStatus } from '../../lib/index/status.ts';

const count = (value: number): string => value.toLocaleString('en-US');

export function renderIndexStatus(status: IndexStatus): string {
  const roles = Object.entries(status.roles).filter(([role]) => role !== 'skipped');
  const byRole = roles.sort(([, a], [, b]) => b - a).map(([role, files]) => `${count(files)} ${role}`);
  return [
    `Files      ${count(status.files)}${byRole.length > 0 ? ` (${byRole.join(', ')})` : ''}`,
    `Symbols    ${status.unparsed === 0 ? 'complete' : `${counted(status.unparsed, 'file')} still to parse`}`,
    `Graph      ${counted(status.dependencies, 'link')} between files`,
    `History    ${status.head ? `${counted(status.commits, 'commit')} up to ${status.head.slice(0, 10)}` : 'none'}`,
    `Size       ${compact(status.bytes)} bytes`,
    `Checked    ${status.checkedAt ?? 'in progress'}`,
  ].join('\n');
}
