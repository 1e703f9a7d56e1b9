import type { Finding } from '../../../lib/audit/rule.ts';
import { inline } from '../../../lib/host/block.ts';
import { costOf, totalOf } from './text.ts';

/** GitHub drops a job summary of over 1 MB. */
const MAX_ROWS = 500;

function row(cells: string[]): string {
  return `| ${cells.map((cell) => inline(cell).replace(/[\\`*_[\]<>|&~!@#$]/g, '\\$&')).join(' | ')} |`;
}

export function renderMarkdown(findings: Finding[]): string {
  const rows = findings
    .slice(0, MAX_ROWS)
    .map((each) => row([`${each.path}:${each.line}`, each.rule, costOf(each), each.message, each.fix]));
  const table = [
    row(['Place', 'Rule', 'Cost', 'Finding', 'Fix']),
    row(Array<string>(5).fill('---')),
    ...rows,
  ];
  const cut = findings.length > MAX_ROWS ? ` The first ${MAX_ROWS} are listed.` : '';
  return [
    '## Agent cost leaks',
    totalOf(findings) + cut,
    ...(rows.length > 0 ? [table.join('\n')] : []),
  ].join('\n\n');
}
