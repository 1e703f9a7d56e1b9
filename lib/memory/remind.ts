import { block, inline } from '../host/block.ts';
import type { Outcome, Situation } from '../host/intervention.ts';
import { estimateTokens } from '../host/tokens.ts';
import { clip } from '../repo/text.ts';
import { matchingNotes } from './match.ts';
import { noteText, type Note } from './memories.ts';

declare module '../host/conversation.ts' {
  interface Facts {
    reminded: { ids: string[] };
  }
}

const MAX_TOKENS = 150;
const HEADING = 'Saved earlier in this repository:';

async function labelOf(note: Note, situation: Situation): Promise<string> {
  const { kind, at, code } = note;
  const label = `${kind} of ${new Date(at).toISOString().slice(0, 10)}`;
  if (!code) return label;
  const hasChanged = await (await import('./code.ts')).hasCodeChanged(note, situation);
  return `${label} on ${clip(code.symbol ?? code.path, 80)}${hasChanged ? ' (that code has changed since)' : ''}`;
}

/** Each note is given once in a conversation. Captured turns never are: an answer may have been wrong. */
export async function remind(prompt: string, situation: Situation): Promise<Outcome | undefined> {
  const matches = matchingNotes(prompt, situation);
  if (matches.length === 0) return undefined;
  const given = situation.conversation.all('reminded').flatMap(({ ids }) => ids);
  const [lines, ids]: [string[], string[]] = [[HEADING], []];
  const fits = (line: string): boolean => estimateTokens(block([...lines, line])) <= MAX_TOKENS;
  for (const note of matches) {
    if (given.includes(note.id) || (note.code && situation.tree.locate(note.code.path) === undefined))
      continue;
    const whole = inline(`- ${await labelOf(note, situation)}: ${noteText(note)}`);
    let line = whole;
    // Only the best note is worth giving in part.
    for (let length = MAX_TOKENS * 3; ids.length === 0 && length > 0 && !fits(line); length -= 20)
      line = `${clip(whole, length)} (all of it: skimline timeline ${note.id})`;
    if (!fits(line)) continue;
    lines.push(line);
    ids.push(note.id);
  }
  return ids.length > 0 ? { context: block(lines), facts: [{ kind: 'reminded', ids }] } : undefined;
}
