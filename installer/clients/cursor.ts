import { ruleClient } from '../agents/rule-client.ts';
import type { Client } from '../client.ts';

export const cursor: Client = {
  name: 'cursor',
  title: 'Cursor',
  signs: ['.cursor', '.cursorrules'],
  ...ruleClient('.cursor/rules/skimline.mdc', ['alwaysApply: true']),
};
