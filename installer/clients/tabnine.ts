import { ruleClient } from '../agents/rule-client.ts';
import type { Client } from '../client.ts';

export const tabnine: Client = {
  name: 'tabnine',
  title: 'Tabnine',
  signs: ['.tabnine'],
  ...ruleClient('.tabnine/guidelines/skimline.md'),
};
