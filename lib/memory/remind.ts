import { block, inline } from '../host/block.ts';
import type { Outcome, Situation } from '../host/intervention.ts';
import { estimateTokens } from '../host/tokens.ts';
import { termsOf } from '../index/words.ts';
import { clip } from '../repo/text.ts';
import { wordsOfNote, type Note } from './memories.ts';
import { candidateNotes } from './note-index.ts';

declare module '../host/conversation.ts' {
  interface Facts {
    reminded: { ids: string[] };
  }
}

const MAX_TOKENS = 150;
const MAX_PROMPT_CHARS = 2000;
const MAX_PROMPT_TERMS = 64;
const HEADING = 'Saved earlier in this repository:';
/** Words of any request, which say nothing of its subject. */
const FILLER =
  'add all also any change code file fix get just make need new now only please run see test use want work';
/** Set with evals/recall.ts. */
const STRONG = { cosine: 0.3, shareOfNote: 0.6 };

/** How far a prompt and a note are about the same thing. Zero unless the match is strong. */
function strengthOf(promptTerms: readonly number[], note: Note, filler: ReadonlySet<number>): number {
  const noteTerms = new Set(termsOf(wordsOfNote(note)).filter((term) => !filler.has(term)));
  const shared = promptTerms.filter((term) => noteTerms.has(term)).length;
  const cosine = shared / Math.sqrt(noteTerms.size * promptTerms.length);
  const isStrong =
    (shared >= 2 && cosine >= STRONG.cosine) ||
    (shared >= 3 && shared / noteTerms.size >= STRONG.shareOfNote);
  return isStrong ? cosine : 0;
}

export function matchingNotes(prompt: string, { repo, now }: Pick<Situation, 'repo' | 'now'>): Note[] {
  const filler = new Set(termsOf(FILLER));
  const terms = [...new Set(termsOf(prompt.slice(0, MAX_PROMPT_CHARS)))].filter((term) => !filler.has(term));
  return candidateNotes(repo, terms.slice(0, MAX_PROMPT_TERMS))
    .map((note) => ({ note, strength: note.at <= now ? strengthOf(terms, note, filler) : 0 }))
    .filter(({ strength }) => strength > 0)
    .sort((a, b) => b.strength - a.strength || b.note.at - a.note.at)
    .map(({ note }) => note);
}

export function noteText({ text, reason }: Note): string {
  return reason ? `${text}, because ${reason}` : text;
}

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
