import type { Situation } from '../host/intervention.ts';
import { filesDefining } from '../index/lookup.ts';
import { Failure } from '../repo/failure.ts';
import { codeHash } from './code.ts';
import { keepIndexed } from './index/schedule.ts';
import { lookUp } from './look-up.ts';
import { idOf, MAX_NOTE_CHARS, MEMORY_VERSION, type Note } from './memories.ts';
import { scrub } from './scrub.ts';
import { noteId } from './select.ts';
import { save } from './store.ts';

interface Wish {
  text: string;
  reason?: string;
  /** Without a reason, it is a note unless this is set. */
  decision?: boolean;
  file?: string;
  symbol?: string;
  supersedes?: string;
  cwd: string;
  session?: string;
}

function fileDefining(symbol: string, { index }: Situation): string {
  const paths = index ? filesDefining(index, symbol.split('.').at(-1)!).map((id) => index.file(id).path) : [];
  if (paths.length === 1) return paths[0]!;
  const problem = paths.length > 1 ? `${paths.length} files define` : 'No indexed file defines';
  throw new Failure(`${problem} ${symbol}. Name its file with --file.`, 2);
}

async function codeOf({ file, symbol, cwd }: Wish, situation: Situation): Promise<Note['code']> {
  if (!file && !symbol) return undefined;
  const path = file ? situation.tree.locate(file, cwd) : fileDefining(symbol!, situation);
  if (!path || !situation.tree.stat(path))
    throw new Failure(`${file ?? path} is not a file of this repository that Skimline may read.`, 2);
  const hash = await codeHash(situation, path, symbol);
  if (hash === undefined)
    throw new Failure(symbol ? `${path} does not define ${symbol}.` : `${path} is too large to read.`, 2);
  return { path, symbol, hash };
}

export async function remember(wish: Wish, situation: Situation): Promise<Note> {
  const { repo, now } = situation;
  const longest = Math.max(wish.text.length, wish.reason?.length ?? 0);
  if (longest > MAX_NOTE_CHARS)
    throw new Failure(
      `That is ${longest} characters, and a memory holds ${MAX_NOTE_CHARS}. Split it, or point to a file.`,
      2,
    );
  const [, what = wish.text, because] = wish.reason ? [] : (/^(.+?),? because (.+)$/is.exec(wish.text) ?? []);
  const [text, reason] = [what, wish.reason ?? because ?? ''].map((each) => scrub(each, MAX_NOTE_CHARS));
  if (!text) throw new Failure('There is nothing to remember: the text is empty.', 2);
  const { supersedes } = wish;
  const note: Note = {
    v: MEMORY_VERSION,
    kind: reason || wish.decision ? 'decision' : 'note',
    id: idOf(`${now} ${text} ${reason}`),
    at: now,
    session: wish.session,
    text,
    reason: reason || undefined,
    code: await codeOf(wish, situation),
    supersedes:
      supersedes === undefined ? undefined : lookUp(situation, (shelves) => noteId(shelves, supersedes)),
  };
  save(repo, [note], now);
  keepIndexed(situation);
  return note;
}
