import { BYTES_PER_TOKEN } from '../host/tokens.ts';
import type { Limits } from './settings.ts';
import type { Snapshot } from './snapshot.ts';

/** When a finding's cost falls due. */
export type Occasion = 'turn' | 'read' | 'search' | 'stall' | 'run';

export interface Leak {
  path: string;
  line: number;
  message: string;
  fix: string;
  /** An estimate, for each occasion. */
  tokens: number;
  /** Tells it from the rule's other findings in the file, and stays the same when lines move. */
  subject?: string;
}

export interface Rule {
  id: string;
  summary: string;
  severity: 'error' | 'warning';
  per: Occasion;
  /** True when growth of a known finding counts as something that a change adds. */
  grows?: boolean;
  check(snapshot: Snapshot, limits: Limits): Leak[];
}

export interface Finding extends Leak, Pick<Rule, 'severity' | 'per'> {
  rule: string;
}

/** Figures that no file states. docs/audit.md gives the basis of each. */
export const ASSUMED_TOKENS = {
  turn: 2800,
  fullRead: 25_000,
  fullSearch: 10_000,
  openingContext: 20_000,
  mcpServer: 1000,
  agentRun: 100_000,
};

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function tokensIn(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}
