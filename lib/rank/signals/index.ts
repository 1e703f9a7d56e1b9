import { conversationSignals } from './conversation.ts';
import { graphSignals } from './graph.ts';
import { historySignals } from './history.ts';
import { pathSignals } from './paths.ts';
import { roleSignals } from './roles.ts';
import type { Signal } from './signal.ts';
import { symbolSignals, wordSignals } from './words.ts';

export const SIGNAL_GROUPS = {
  words: wordSignals,
  symbols: symbolSignals,
  paths: pathSignals,
  roles: roleSignals,
  history: historySignals,
  graph: graphSignals,
  conversation: conversationSignals,
};

export const SIGNALS: Record<string, Signal> = Object.assign({}, ...Object.values(SIGNAL_GROUPS));
