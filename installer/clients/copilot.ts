import { ruleClient } from '../agents/rule-client.ts';
import type { Client } from '../client.ts';

export const copilot: Client = {
  name: 'copilot',
  title: 'VS Code Copilot',
  signs: ['.github/copilot-instructions.md', '.github/instructions', '.copilot'],
  ...ruleClient('.github/instructions/skimline.instructions.md', ["applyTo: '**'"]),
};
