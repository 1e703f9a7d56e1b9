import type { Finding } from '../../../lib/audit/rule.ts';
import { inline } from '../../../lib/host/block.ts';
import { explanationOf, totalOf } from './text.ts';

/** Workflow commands, which GitHub shows at the lines of a pull request. */
export function renderAnnotations(findings: Finding[]): string {
  const escaped = (text: string, marks: RegExp): string => inline(text).replace(marks, encodeURIComponent);
  const annotations = findings.map((finding) => {
    const { severity, path, line, rule } = finding;
    return `::${severity} file=${escaped(path, /[%:,]/g)},line=${line},title=Skimline ${rule}::${escaped(explanationOf(finding), /%/g)}`;
  });
  return [...annotations, totalOf(findings)].join('\n');
}
