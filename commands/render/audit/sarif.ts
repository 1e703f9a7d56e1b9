import { identityOf } from '../../../lib/audit/audit.ts';
import type { Finding } from '../../../lib/audit/rule.ts';
import { RULES } from '../../../lib/audit/rules/all.ts';
import { version } from '../../../package.json';
import { explanationOf } from './text.ts';

function resultOf(finding: Finding): object {
  const { rule, severity, path, line, tokens, per } = finding;
  const uri = path.split('/').map(encodeURIComponent).join('/');
  return {
    ruleId: rule,
    level: severity,
    // Brackets would make a link.
    message: { text: explanationOf(finding).replace(/[[\]]/g, '\\$&') },
    locations: [
      {
        physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region: { startLine: line } },
      },
    ],
    partialFingerprints: { 'skimline/v1': identityOf(finding) },
    properties: { tokens, per },
  };
}

export function renderSarif(findings: Finding[]): string {
  const rules = RULES.map(({ id, summary, severity }) => ({
    id,
    shortDescription: { text: summary },
    defaultConfiguration: { level: severity },
  }));
  const run = { tool: { driver: { name: 'Skimline', version, rules } }, results: findings.map(resultOf) };
  return JSON.stringify(
    { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] },
    null,
    2,
  );
}
