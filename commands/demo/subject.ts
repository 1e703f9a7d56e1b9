import { join } from 'node:path';
import type { Situation } from '../../lib/host/intervention.ts';
import { liveSituation } from '../../lib/host/situation.ts';
import { diskSource } from '../../lib/index/disk-source.ts';
import { readHistory } from '../../lib/index/history.ts';
import { openIndex, type Index } from '../../lib/index/reader.ts';
import { refreshIndex } from '../../lib/index/refresh.ts';
import { roleOf } from '../../lib/index/roles.ts';
import { findRepo, type Repo } from '../../lib/repo/root.ts';
import { redact } from '../../lib/repo/secrets.ts';
import { isCode } from '../../lib/syntax/language.ts';
import type { Terminal } from '../cli/command.ts';
import { OWN_QUESTION, writeOwnSource } from './own-source.ts';

/** The code that the demo works on. */
export interface Subject extends Situation {
  index: Index;
  title: string;
  /** A prompt that fits it, where its history offers one. */
  question: string | undefined;
  isOwnSource: boolean;
}

/** More could not be indexed within the demo's minute. */
const MAX_FILES = 15_000;
const PARSING_MS = 20_000;

async function indexed(
  repo: Repo,
  scratch: string,
  { env, now }: Terminal,
): Promise<Situation & { index: Index }> {
  const existing = liveSituation(repo, env, now);
  if (existing.index) return { ...existing, index: existing.index };
  const aside = { ...repo, stateDir: join(scratch, 'state') };
  await refreshIndex(aside, env, { isOutOfTime: () => Date.now() - now > PARSING_MS });
  return { ...existing, index: openIndex(aside)! };
}

export async function subjectOf(terminal: Terminal, scratch: string, wantsOwn: boolean): Promise<Subject> {
  const { cwd, env } = terminal;
  const repo = wantsOwn ? undefined : findRepo(cwd, env);
  const source = repo?.git && (await diskSource(repo, env));
  const isTooLarge = repo && source && source.files.length > MAX_FILES && !openIndex(repo);
  if (repo && source && !isTooLarge && source.files.some(({ path }) => isCode(path))) {
    const commit = (source.head ? readHistory(repo.root, source.head, env, 200) : [])?.find(
      ({ subject, paths }) =>
        subject.split(' ').length >= 6 && paths.length < 5 && paths.some((path) => roleOf(path) === 'source'),
    );
    const question = commit && redact(commit.subject);
    return { ...(await indexed(repo, scratch, terminal)), title: repo.root, question, isOwnSource: false };
  }

  const root = join(scratch, 'skimline');
  writeOwnSource(root);
  const own = { root, stateDir: join(root, '.skimline'), worktree: 'main' };
  await refreshIndex(own, env);
  const situation = liveSituation(own, env, terminal.now);
  const reason = isTooLarge ? ' (this repository is large: run `skimline index` first to see it here)' : '';
  return {
    ...situation,
    index: situation.index!,
    title: `part of Skimline's own source${reason}`,
    question: OWN_QUESTION,
    isOwnSource: true,
  };
}
