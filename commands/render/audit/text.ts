import type { Finding } from '../../../lib/audit/rule.ts';
import { inline } from '../../../lib/host/block.ts';
import { compact, counted } from '../../../lib/host/figures.ts';

export function costOf({ tokens, per }: Finding): string {
  return `~${compact(tokens)} tokens a ${per}`;
}

/** All that a reader needs besides the place and the rule. */
export function explanationOf(finding: Finding): string {
  return `${finding.message} Cost: ${costOf(finding)}. Fix: ${finding.fix}`;
}

export function totalOf(findings: Finding[]): string {
  return findings.length > 0
    ? `${counted(findings.length, 'finding')}. Costs are estimates.`
    : 'No cost leaks found.';
}

export function renderText(findings: Finding[]): string {
  const paragraphs = findings.map((finding) => {
    const { path, line, severity, rule, message, fix } = finding;
    return [`${path}:${line}  ${severity}  ${rule}  ${costOf(finding)}`, `  ${message}`, `  Fix: ${fix}`]
      .map(inline)
      .join('\n');
  });
  return [...paragraphs, totalOf(findings)].join('\n\n');
}
