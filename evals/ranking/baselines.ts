import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PlainBm25 } from '../../lib/rank/backtest/plain-bm25.ts';
import { RANKS_SCORED } from '../../lib/rank/backtest/score.ts';
import { git } from '../../lib/repo/git.ts';
import type { Repo } from '../../lib/repo/root.ts';
import { appendJsonLines, readJsonLines } from '../../lib/repo/state.ts';
import { scratchFolder, timeOnce } from '../speed/timing.ts';
import { atTheirCommits, type Case } from './cases.ts';
import { contextOsBuild, contextOsPrompt, pathsIn } from './context-os.ts';
import type { Data } from './folds.ts';

/** The paths that a baseline gives for a case, best first. */
export type Baseline = (each: Case) => string[] | undefined;

const keyOf = ({ set, id }: Case): string => `${set} ${id}`;

/** A baseline does not change with our code, so each case is answered once and kept. */
async function remembered(
  name: string,
  data: Data,
  answer?: (...visit: Visit) => string[],
): Promise<Baseline> {
  const file = join(data.cache, `${name}.jsonl`);
  const answers = new Map(readJsonLines(file) as [string, string[]][]);
  const missing = answer ? data.cases.filter((each) => !answers.has(keyOf(each))) : [];
  for await (const visit of atTheirCommits(missing, data.clones, data.cache)) {
    const paths = answer!(...visit);
    answers.set(keyOf(visit[0]), paths);
    appendJsonLines(file, [[keyOf(visit[0]), paths]]);
  }
  return (each) => answers.get(keyOf(each));
}

type Visit = ReturnType<typeof atTheirCommits> extends AsyncGenerator<infer Each> ? Each : never;

export function bm25Baseline(data: Data): Promise<Baseline> {
  const plain = new PlainBm25();
  return remembered('bm25', data, ({ query }, { source }) => {
    plain.load(source());
    return plain.search(query, { withTests: false });
  });
}

function checkOut(repo: Repo, { repo: name, commit }: Case): string {
  const folder = join(scratchFolder(), name);
  if (!existsSync(folder))
    git(repo.root, ['clone', '-q', '--shared', '--no-checkout', '.', folder], process.env);
  git(folder, ['checkout', '-q', '-f', '--detach', commit], process.env);
  return folder;
}

/** Without a checkout of context-os it gives only the answers kept from an earlier run. */
export function contextOsBaseline(data: Data, checkout: string | undefined): Promise<Baseline> {
  function answer(...[each, { index }, repo]: Visit): string[] {
    const folder = checkOut(repo, each);
    // Its window of hot files ends now, so git is told that now is the time of the commit.
    timeOnce({
      ...contextOsBuild(checkout!, folder),
      env: { GIT_TEST_DATE_NOW: String(index.commit(0).time) },
    });
    const env = { CONTEXT_OS_AUTOCONTEXT_MAX: String(RANKS_SCORED) };
    return pathsIn(timeOnce({ ...contextOsPrompt(checkout!, folder, each.query), env }).stdout);
  }
  return remembered('context-os', data, checkout ? answer : undefined);
}
