import type { Situation } from '../host/intervention.ts';
import { hasCodeChanged } from './code.ts';
import { lookUp, type Shelves } from './look-up.ts';
import type { Memory } from './memories.ts';
import { successorOf } from './select.ts';

export type MarkedMemory = Memory & { supersededBy?: string; codeChanged?: boolean };

/** The chosen memories, with what has happened to each since it was written. */
export async function marked(
  situation: Situation,
  choose: (shelves: Shelves) => Memory[],
): Promise<MarkedMemory[]> {
  const chosen = lookUp(situation, (shelves) =>
    choose(shelves).map((memory) => ({ memory, supersededBy: successorOf(memory, shelves) })),
  );
  // A deny rule may be newer than the turn.
  const isShown = ({ path }: { path: string }): boolean => situation.tree.locate(path) !== undefined;
  const result: MarkedMemory[] = [];
  for (const { memory, supersededBy } of chosen) {
    if (memory.kind === 'turn')
      result.push({ ...memory, read: memory.read.filter(isShown), changed: memory.changed.filter(isShown) });
    else result.push({ ...memory, supersededBy, codeChanged: await hasCodeChanged(memory, situation) });
  }
  return result;
}
