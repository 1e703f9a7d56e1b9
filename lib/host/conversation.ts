import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent } from '../repo/failure.ts';
import type { Repo } from '../repo/root.ts';
import { appendJsonLines, readJsonLines, stateFile } from '../repo/state.ts';

/** What hooks remember within a conversation, by kind. A feature adds its own kinds by augmenting this interface. */
export interface Facts {
  /** The context was compacted: the agent no longer has what came before. */
  compacted: object;
  /** The agent read or changed these files. */
  opened: { paths: string[] };
  /** The model in use, and the size of the context at its latest request. */
  usage: { model: string; contextTokens: number };
}

export type Fact = { [Kind in keyof Facts]: { kind: Kind } & Facts[Kind] }[keyof Facts];
type FactOf<Kind extends keyof Facts> = Extract<Fact, { kind: Kind }>;

/** One agent's facts, oldest first. */
export interface Conversation {
  /** Those since the last compaction. */
  recent<Kind extends keyof Facts>(kind: Kind): FactOf<Kind>[];
  all<Kind extends keyof Facts>(kind: Kind): FactOf<Kind>[];
}

export function conversationOf(facts: readonly Fact[]): Conversation {
  const from = <Kind extends keyof Facts>(start: number, kind: Kind): FactOf<Kind>[] =>
    facts.slice(start).filter((fact): fact is FactOf<Kind> => fact.kind === kind);
  return {
    recent: (kind) => from(facts.findLastIndex((fact) => fact.kind === 'compacted') + 1, kind),
    all: (kind) => from(0, kind),
  };
}

export const CONVERSATIONS_FOLDER = 'conversations';

export interface Agent {
  session_id: string;
  agent_id?: string | undefined;
}

function fileOf({ session_id, agent_id = 'main' }: Agent): string {
  return join(CONVERSATIONS_FOLDER, `${session_id}.${agent_id}.jsonl`.replaceAll(':', '_'));
}

export function loadConversation(repo: Repo, agent: Agent): Conversation {
  return conversationOf(readJsonLines(join(repo.stateDir, fileOf(agent))) as Fact[]);
}

/** Hooks of parallel tool calls run at once, so facts are only ever appended. */
export function recordFacts(repo: Repo, agent: Agent, facts: readonly Fact[]): void {
  if (facts.length > 0) appendJsonLines(stateFile(repo, fileOf(agent)), facts);
}

/** The client itself keeps a conversation for 30 days. */
const RETENTION_MS = 45 * 24 * 3600_000;

export function pruneConversations(repo: Repo, now: number): void {
  const folder = join(repo.stateDir, CONVERSATIONS_FOLDER);
  for (const name of ifPresent(() => readdirSync(folder)) ?? []) {
    const path = join(folder, name);
    if (now - (ifPresent(() => statSync(path).mtimeMs) ?? now) > RETENTION_MS) rmSync(path, { force: true });
  }
}
