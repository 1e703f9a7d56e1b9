import { ruleClient } from '../agents/rule-client.ts';
import type { Client } from '../client.ts';

export const windsurf: Client = {
  name: 'windsurf',
  title: 'Windsurf',
  signs: ['.windsurf', '.windsurfrules', '.codeium/windsurf'],
  ...ruleClient('.windsurf/rules/skimline.md', ['trigger: always_on']),
};
