import type { LineRange } from '../../host/intervention.ts';
import { roleOf, type Role } from '../../index/roles.ts';
import { isSkippedUnread } from '../../index/skipping.ts';
import { Failure } from '../../repo/failure.ts';
import { git } from '../../repo/git.ts';
import type { Environment } from '../../repo/home.ts';
import type { Repo } from '../../repo/root.ts';

export interface Answer {
  path: string;
  /** In the file before the change. An insertion counts as the line above it. */
  lines?: LineRange[];
}

/** A commit's message as the query, and what it changed as the answer. */
export interface HistoryCase {
  id: string;
  /** The commit before the change, where the search takes place. */
  commit: string;
  query: string;
  role: Role;
  gold: Answer[];
}

const MAX_ANSWERS = 3;
const MIN_SUBJECT_WORDS = 4;
const MAX_BODY_CHARS = 600;
const COMMITS_PER_CASE = 12;
const ANSWER_ROLES: readonly Role[] = ['source', 'test', 'doc', 'config'];
const CHORE =
  /^(?:revert|merge|release|v?\d+\.\d+)|\b(?:bump(?:s|ed)?|typos?|rustfmt|gofmt|prettier|pre-commit)\b|\(deps/i;

function changedLines(
  repo: Repo,
  before: string,
  after: string,
  path: string,
  env: Environment,
): LineRange[] {
  const args = [
    '--literal-pathspecs',
    'diff-tree',
    '-p',
    '-U0',
    '--no-ext-diff',
    '--no-textconv',
    before,
    after,
    '--',
    path,
  ];
  return Array.from(
    git(repo.root, args, env)!.matchAll(/^@@ -(\d+)(?:,(\d+))? /gm),
    ([, from, count = '1']) => {
      const start = Math.max(1, Number(from));
      return [start, start + Math.max(0, Number(count) - 1)];
    },
  );
}

function queryOf(subject: string, body: string): string {
  const [paragraph = ''] = body
    .replace(/^[\w-]+-(?:by|id|checkpoint):.*$/gim, '')
    .trim()
    .split(/\n\s*\n/);
  return `${subject.replace(/\s*\(#\d+\)$/, '')}\n\n${paragraph.length <= MAX_BODY_CHARS ? paragraph : ''}`.trim();
}

function caseOf(record: string): HistoryCase | undefined {
  const [hash, parent, author, subject, body, ...changes] = record.split('\0') as [
    string,
    string,
    string,
    string,
    string,
    ...string[],
  ];
  if (
    !parent ||
    author.includes('[bot]') ||
    CHORE.test(subject) ||
    subject.split(/\s+/).length < MIN_SUBJECT_WORDS
  )
    return undefined;

  const files = changes.flatMap((path, at) =>
    at % 2 === 1 && !isSkippedUnread(path, 0)
      ? { path, role: roleOf(path), isEdit: changes[at - 1]!.trim() === 'M' }
      : [],
  );
  // A change to the source usually brings tests and docs along; they are the answer only where it is alone.
  const role = ANSWER_ROLES.find((each) => files.some((file) => file.role === each));
  const answers = files.filter((file) => file.role === role);
  if (!role || answers.length > MAX_ANSWERS || answers.some(({ isEdit }) => !isEdit)) return undefined;
  return {
    id: hash,
    commit: parent,
    query: queryOf(subject, body),
    role,
    gold: answers.map(({ path }) => ({ path })),
  };
}

/** Up to `count` cases from the newest commits that edited a few existing files, oldest first. */
export function casesFromHistory(
  repo: Repo,
  env: Environment,
  count: number,
  roles = ANSWER_ROLES,
): HistoryCase[] {
  const format = '--format=%x00%x01%H%x00%P%x00%an%x00%s%x00%b';
  const args = [
    'log',
    format,
    '--name-status',
    '-z',
    '--no-renames',
    '--no-merges',
    `--max-count=${count * COMMITS_PER_CASE}`,
  ];
  const log = repo.git && git(repo.root, [...args, '--ignore-missing', 'HEAD', '--'], env);
  if (log === undefined) throw new Failure('A backtest needs a git repository and the git program.');

  const cases = log
    .split('\0\x01')
    .slice(1)
    .flatMap((record) => caseOf(record) ?? []);
  return cases
    .filter(({ role }) => roles.includes(role))
    .slice(0, count)
    .reverse()
    .map((each) => ({
      ...each,
      gold: each.gold.map(({ path }) => ({
        path,
        lines: changedLines(repo, each.commit, each.id, path, env),
      })),
    }));
}
