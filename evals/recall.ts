/**
 * How often recall has the right memory in its top 3, and how well the prompt hook picks notes.
 *
 *   npx tsx evals/recall.ts TRANSCRIPTS... [--misses]
 *
 * The queries and notes in evals/memory are model-labelled; the turn ids are those of the entireio/cli transcripts.
 * Even lines are for tuning, and --misses lists only theirs.
 */
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { liveSituation } from '../lib/host/situation.ts';
import { transcriptsAt } from '../lib/host/transcript-files.ts';
import { recall } from '../lib/memory/recall.ts';
import { remember } from '../lib/memory/remember.ts';
import { matchingNotes } from '../lib/memory/remind.ts';
import { allMemories } from '../lib/memory/select.ts';
import { importMemories } from '../lib/memory/transfer.ts';
import { readJsonLines } from '../lib/repo/state.ts';
import { cleanEnvironment, scratchFolder } from './speed/timing.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' } },
});
const root = scratchFolder();
const situation = liveSituation(
  { root, stateDir: join(root, 'state'), worktree: 'main' },
  cleanEnvironment(),
  Date.now(),
);
const labelled = (name: string) =>
  readJsonLines(join(import.meta.dirname, 'memory', name)) as Record<
    'id' | 'query' | 'note' | 'prompt',
    string
  >[];

importMemories(transcriptsAt(positionals, '.'), situation);
const notes = labelled('notes.jsonl');
for (const each of notes) each.id = (await remember({ text: each.note, cwd: root }, situation)).id;
const memories = allMemories(situation);

function score<Case>(name: string, cases: Case[], isHit: (each: Case) => boolean): void {
  const hits = cases.map(isHit);
  const half = (parity: number): string =>
    `${hits.filter((hit, line) => hit && line % 2 === parity).length}/${cases.length / 2}`;
  console.log(
    `${name}: ${hits.filter(Boolean).length}/${cases.length} (tuning half ${half(0)}, other half ${half(1)})`,
  );
  if (values.misses) console.log(cases.filter((_, line) => !hits[line] && line % 2 === 0));
}

const inTop3 = ({ id, query }: { id: string; query: string }): boolean =>
  recall(memories, query, 3).some((memory) => memory.id === id);
console.log(`${memories.length} memories`);
score('Turns in the top 3', labelled('turn-queries.jsonl'), inTop3);
score('Notes in the top 3', notes, inTop3);
score(
  'Notes added to a prompt on their subject',
  notes,
  ({ id, prompt }) => matchingNotes(prompt, situation)[0]?.id === id,
);

const prompts = memories.flatMap((memory) => (memory.kind === 'turn' && memory.asked) || []);
const spoken = prompts.filter((prompt) => matchingNotes(prompt, situation).length > 0);
console.log(`Notes added to prompts of another project: ${spoken.length}/${prompts.length}`);
