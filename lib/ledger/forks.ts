import type { Settled } from './settle.ts';

/** A conversation's requests: their ids, and at the same places their output tokens. */
export interface Requests {
  ids: string[];
  outputs: number[];
}

export function requestsOf(entries: readonly Settled[]): Requests {
  const requests = entries.filter((entry) => entry.kind === 'request').filter(({ id }) => id);
  return { ids: requests.map(({ id }) => id), outputs: requests.map(({ usage }) => usage.output) };
}

/**
 * A fork copies its parent's requests. Each counts where its final record is, and among equals in the earliest
 * conversation. Gives for each conversation the ids that count elsewhere.
 */
export function foreignRequests(oldestFirst: readonly Requests[]): string[][] {
  const owners = new Map<string, [conversation: number, output: number]>();
  const foreign = oldestFirst.map((): string[] => []);
  oldestFirst.forEach(({ ids, outputs }, conversation) => {
    ids.forEach((id, place) => {
      const [owner, output] = [owners.get(id), outputs[place]!];
      const takesOver = !owner || output > owner[1];
      if (owner) foreign[takesOver ? owner[0] : conversation]!.push(id);
      if (takesOver) owners.set(id, [conversation, output]);
    });
  });
  return foreign;
}
