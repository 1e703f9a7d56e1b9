import type { CommandDefinition } from './cli/command.ts';
import query from './query.ts';

export default {
  ...query,
  summary: 'List the places that a task is about, as `query` does',
  slash: { name: 'relevant', freeText: true },
} satisfies CommandDefinition;
