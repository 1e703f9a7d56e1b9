import type { Situation } from '../host/intervention.ts';
import { hasCodeChanged } from './code.ts';
import type { Memory } from './memories.ts';

export type MarkedMemory = Memory & { supersededBy?: string; codeChanged?: boolean };

/** Adds what has happened to each note since it was written. */
export async function marked(
  chosen: readonly Memory[],
  all: readonly Memory[],
  situation: Situation,
): Promise<MarkedMemory[]> {
  const successors = new Map(
    all.flatMap((each) => (each.kind !== 'turn' && each.supersedes ? [[each.supersedes, each.id]] : [])),
  );
  const isShown = ({ path }: { path: string }): boolean => situation.tree.locate(path) !== undefined;
  const result: MarkedMemory[] = [];
  for (const memory of chosen) {
    // A deny rule may be newer than the turn.
    if (memory.kind === 'turn')
      result.push({ ...memory, read: memory.read.filter(isShown), changed: memory.changed.filter(isShown) });
    else
      result.push({
        ...memory,
        supersededBy: successors.get(memory.id),
        codeChanged: await hasCodeChanged(memory, situation),
      });
  }
  return result;
}

export interface PastConversation {
  session: string;
  startedAt: number;
  endedAt: number;
  turns: number;
  changedFiles: number;
  /** Its first request. */
  title: string;
}

/** The most recent first. */
export function conversationsIn(memories: readonly Memory[]): PastConversation[] {
  const found = new Map<string, PastConversation & { paths: Set<string> }>();
  for (const { session = '', at, asked, changed } of memories.filter((memory) => memory.kind === 'turn')) {
    const known = found.get(session) ?? {
      session,
      startedAt: at,
      endedAt: at,
      turns: 0,
      changedFiles: 0,
      title: '',
      paths: new Set(),
    };
    for (const { path } of changed) known.paths.add(path);
    found.set(session, { ...known, endedAt: at, turns: known.turns + 1, title: known.title || asked });
  }
  return [...found.values()]
    .map(({ paths, ...conversation }) => ({ ...conversation, changedFiles: paths.size }))
    .sort((a, b) => b.endedAt - a.endedAt);
}
