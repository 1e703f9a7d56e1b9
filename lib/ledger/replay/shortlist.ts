import { MAIN_AGENT } from '../../host/transcript.ts';
import type { Entry } from '../entries.ts';

export interface Shortlists {
  /** Prompts after which the agent searched, and then opened a file that it did not have yet. */
  searches: number;
  /** Those of them for which Skimline gave a shortlist. */
  given: number;
  /** Those whose shortlist held the first file so opened. */
  held: number;
}

export function shortlistsOf(entries: readonly (Entry | { kind: 'effect'; agent: string })[]): Shortlists {
  const counts = { searches: 0, given: 0, held: 0 };
  const opened = new Set<string>();
  let turn: { listed: string[]; searched: boolean } | undefined;
  for (const entry of entries) {
    if (entry.agent !== MAIN_AGENT) continue;
    if (entry.kind === 'compaction') opened.clear();
    if (entry.kind === 'prompt') turn = { listed: [], searched: false };
    if (entry.kind === 'booking' && !entry.call) turn?.listed.push(...(entry.paths ?? []));
    if (entry.kind !== 'call' || entry.action === 'other') continue;
    if (entry.action === 'search') {
      if (turn) turn.searched = true;
      continue;
    }
    const found = entry.paths.find((path) => !opened.has(path));
    for (const path of entry.paths) opened.add(path);
    if (!turn?.searched || !found) continue;
    counts.searches++;
    counts.given += Number(turn.listed.length > 0);
    counts.held += Number(turn.listed.includes(found));
    turn = undefined;
  }
  return counts;
}
