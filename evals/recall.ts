/**
 * How often recall has the right memory in its top 3, and how well the prompt hook picks notes.
 *
 *   npx tsx evals/recall.ts TRANSCRIPTS... [--tuning]
 *
 * The queries and notes in evals/memory are model-labelled; the turn ids are those of the entireio/cli transcripts.
 * --tuning leaves the held-out set alone, and lists the misses of the other.
 */
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { liveSituation } from '../lib/host/situation.ts';
import { transcriptsAt } from '../lib/host/transcript-files.ts';
import { lookUp } from '../lib/memory/look-up.ts';
import { matchingNotes } from '../lib/memory/match.ts';
import { rebuildIndex } from '../lib/memory/index/rebuild.ts';
import { recall } from '../lib/memory/recall.ts';
import { remember } from '../lib/memory/remember.ts';
import { allMemories } from '../lib/memory/retention.ts';
import { importMemories } from '../lib/memory/transfer.ts';
import { readJsonLines } from '../lib/repo/state.ts';
import { cleanEnvironment, scratchFolder } from './speed/timing.ts';

type Case = Record<'id' | 'query' | 'note' | 'prompt', string>;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { tuning: { type: 'boolean' } },
});

function score(name: string, cases: Case[], isHit: (each: Case) => boolean): void {
  const misses = cases.filter((each) => !isHit(each));
  console.log(`  ${name}: ${cases.length - misses.length}/${cases.length}`);
  if (values.tuning) for (const { query } of misses) console.log(`    ${query}`);
}

for (const set of values.tuning ? ['tuning'] : ['tuning', 'held-out']) {
  const root = scratchFolder();
  const repo = { root, stateDir: join(root, set), worktree: 'main' };
  const situation = liveSituation(repo, cleanEnvironment(), Date.now());
  const labelled = (kind: string) =>
    readJsonLines(join(import.meta.dirname, `memory/${set}-${kind}.jsonl`)) as Case[];

  importMemories(transcriptsAt(positionals, '.'), situation);
  const notes = labelled('notes');
  for (const each of notes) each.id = (await remember({ text: each.note, cwd: root }, situation)).id;
  rebuildIndex(repo, 'notes');
  const memories = allMemories(situation);

  const inTop3 = ({ id, query }: Case): boolean =>
    lookUp(situation, (shelves) => recall(shelves, query, 3)).some((memory) => memory.id === id);
  console.log(`The ${set} set, among ${memories.length} memories`);
  score('Turns in the top 3', labelled('turns'), inTop3);
  score('Notes in the top 3', notes, inTop3);
  score(
    'Notes added to a prompt on their subject',
    notes,
    ({ id, prompt }) => matchingNotes(prompt, situation)[0]?.id === id,
  );

  const prompts = memories.flatMap((memory) => (memory.kind === 'turn' && memory.asked) || []);
  const spoken = prompts.filter((prompt) => matchingNotes(prompt, situation).length > 0);
  console.log(`  Notes added to prompts of another project: ${spoken.length}/${prompts.length}`);
}
