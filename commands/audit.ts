import { Option } from '@commander-js/extra-typings';
import { audit } from '../lib/audit/audit.ts';
import { baseSnapshot } from '../lib/audit/base-snapshot.ts';
import type { Finding } from '../lib/audit/rule.ts';
import { auditSettings } from '../lib/audit/settings.ts';
import { workingSnapshot } from '../lib/audit/working-snapshot.ts';
import { situationAt, type CommandDefinition } from './cli/command.ts';
import { renderAnnotations } from './render/audit/github.ts';
import { renderMarkdown } from './render/audit/markdown.ts';
import { renderSarif } from './render/audit/sarif.ts';
import { renderText } from './render/audit/text.ts';

const RENDERERS = {
  text: renderText,
  json: (findings: Finding[]) => JSON.stringify({ findings }, null, 2),
  sarif: renderSarif,
  github: renderAnnotations,
  markdown: renderMarkdown,
};

export default {
  summary: 'Find what makes an agent dear in this repository',
  readOnly: true,
  define(command, terminal) {
    const formats = Object.keys(RENDERERS) as (keyof typeof RENDERERS)[];
    command
      .option('--base <ref>', 'report only what was added since this branch or commit')
      .addOption(
        new Option('--format <name>', 'how to print the findings').choices(formats).default('text' as const),
      )
      .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
      .addOption(
        new Option('--fail-on <severity>', 'what makes the exit code 1')
          .choices(['warning', 'error', 'never'] as const)
          .default('warning' as const),
      )
      .action(async ({ base, format, json, failOn }) => {
        const { repo, env, settings } = situationAt(terminal);
        const before = base === undefined ? undefined : baseSnapshot(repo, base, env);
        const findings = audit(await workingSnapshot(repo, env), settings.of(auditSettings()), before);
        terminal.print(RENDERERS[json ? 'json' : format](findings));
        if (findings.some(({ severity }) => failOn === 'warning' || failOn === severity))
          terminal.exitCode = 1;
      });
  },
} satisfies CommandDefinition;
