import type { Cause, Waste } from '../../lib/ledger/totals.ts';

export const CAUSES: Record<Cause, string> = {
  opening: 'opening context',
  toolResults: 'tool results',
  cacheMisses: 'cache misses',
  output: 'output',
  conversation: 'earlier messages',
};

export const WASTE: Record<Waste, { name: string; advice: string }> = {
  coldRestarts: { name: 'Cold restarts', advice: 'after a long pause, use /handoff and then /clear' },
  otherMisses: {
    name: 'Other cache misses',
    advice: 'keep the model, tools and MCP servers as they are mid-way',
  },
  largeOpening: { name: 'Opening context over 20k', advice: '`skimline audit` names what to trim' },
  longContext: { name: 'Context over 100k', advice: 'between tasks, use /handoff and then /clear' },
  largeReads: { name: 'Large whole-file reads', advice: 'name the symbol or the lines in your prompt' },
  longOutput: { name: 'Long command output', advice: 'use quiet flags, or `skimline run -- COMMAND`' },
};
