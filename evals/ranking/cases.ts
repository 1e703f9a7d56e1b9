import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { openPast, type Snapshot } from '../../lib/index/past.ts';
import type { Answer } from '../../lib/rank/backtest/cases.ts';
import { git } from '../../lib/repo/git.ts';
import { openRepo, type Repo } from '../../lib/repo/root.ts';
import { readJsonLines } from '../../lib/repo/state.ts';
import { seededRandom } from './train.ts';

export interface Case {
  /** The name of its file, such as `issues`. */
  set: string;
  id: string;
  repo: string;
  commit: string;
  lang: string;
  query: string;
  /** Empty for a prompt that opened no file. */
  gold: Answer[];
  /** Only prompts have these. */
  conversation?: number;
  turn?: number;
  alreadyOpen?: string[];
  /** The prompts before it, oldest first. */
  earlier?: string[];
}

interface Prompt extends Pick<Case, 'repo' | 'commit' | 'query' | 'conversation' | 'turn'> {
  already_open: string[];
  opened: string[];
}

function caseOf(set: string, line: Omit<Case, 'set'> | Prompt): Case {
  if ('gold' in line) return { ...line, set };
  const { already_open: alreadyOpen, opened, ...rest } = line;
  return {
    ...rest,
    set,
    id: `${line.conversation}.${line.turn}`,
    lang: 'any',
    alreadyOpen,
    gold: opened.map((path) => ({ path })),
  };
}

export function loadCases(files: readonly string[]): Case[] {
  return files.flatMap((file) => {
    const lines = readJsonLines(file) as (Case | Prompt)[];
    if (lines.length === 0) throw new Error(`${file} holds no cases`);
    const cases = lines.map((line) => caseOf(basename(file, '.jsonl'), line));
    return cases.map((each) => ({
      ...each,
      earlier: cases
        .filter(
          ({ conversation, turn = Infinity }) => conversation === each.conversation && turn < each.turn!,
        )
        .map(({ query }) => query),
    }));
  });
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items)
    (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))!).push(item);
  return groups;
}

/** The clone of `owner/name` is the folder owner+name, owner/name or name. */
export function cloneOf(clones: string, name: string): Repo {
  const folder = [name.replace('/', '+'), name, basename(name)]
    .map((each) => join(clones, each))
    .find(existsSync);
  if (!folder) throw new Error(`${clones} has no clone of ${name}`);
  return openRepo(folder, process.env);
}

function oldestFirst(repo: Repo, cases: readonly Case[]): Case[] {
  const commits = [...new Set(cases.map(({ commit }) => commit))];
  const order = git(repo.root, ['rev-list', '--no-walk=sorted', '--reverse', ...commits], process.env)!.split(
    '\n',
  );
  return cases.toSorted((a, b) => order.indexOf(a.commit) - order.indexOf(b.commit));
}

/** Each case with its repository as it was. The indexes are kept in `cache`, so a later run only reads them. */
export async function* atTheirCommits(
  cases: readonly Case[],
  clones: string,
  cache: string,
): AsyncGenerator<[Case, Snapshot, Repo]> {
  for (const [name, group] of groupBy(cases, ({ repo }) => repo)) {
    const repo = cloneOf(clones, name);
    const folder = join(cache, name.replace('/', '+'));
    mkdirSync(folder, { recursive: true });
    const past = openPast(repo, process.env, folder);
    try {
      for (const each of oldestFirst(repo, group)) yield [each, await past.at(each.commit), repo];
    } finally {
      past.close();
    }
  }
}

/** The chosen cases as the second prompt of a conversation that began on something else. Real prompts stay as they are. */
export function afterAnotherSubject(cases: readonly Case[], isChosen: (at: number) => boolean): Case[] {
  const byRepo = groupBy(cases, ({ repo }) => repo);
  const random = seededRandom(1);
  return cases.map((each, at) => {
    if (each.set === 'prompts' || !isChosen(at)) return each;
    const others = byRepo.get(each.repo)!.filter((other) => other !== each);
    const other = others[Math.floor(random() * others.length)];
    return other ? { ...each, turn: 1, earlier: [other.query] } : each;
  });
}
