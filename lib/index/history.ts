import { git, gitBytes } from '../repo/git.ts';
import type { Environment } from '../repo/home.ts';
import { redact } from '../repo/secrets.ts';
import { clip } from '../repo/text.ts';
import { COLUMNS, type ColumnName, type Columns } from './format.ts';
import { endsOf, inverted, joined } from './lists.ts';
import type { Index } from './reader.ts';
import { Vocabulary } from './vocabulary.ts';
import { Field } from './words.ts';

export interface Commit {
  hash: string;
  /** Seconds since 1970. */
  time: number;
  subject: string;
  /** Its start. Only the keys of its words are stored. */
  body: string;
  paths: string[];
}

const HISTORY_DEPTH = 6000;
/** A larger commit is a reformat, a move or an import, and says little about any one file. */
const MAX_COMMIT_FILES = 30;

function readCommits(root: string, which: string[], env: Environment, input?: string): Commit[] | undefined {
  const format = ['--format=%x00%x01%H %ct %s%n%<(300,trunc)%b', '--name-only', '-z', '--no-renames'];
  return gitBytes(root, ['log', ...format, '--no-show-signature', ...which, '--'], env, input)
    ?.toString()
    .split('\0\x01')
    .slice(1)
    .map((commit) => {
      const [title, ...paths] = commit.split('\0');
      const [, hash, time, subject, body] = /^(\w+) (\d*) ([^\n]*)\n?(.*)$/s.exec(title!)!;
      return {
        hash: hash!,
        time: Number(time),
        subject: subject!,
        body: body!,
        paths: paths.map((path) => path.replace(/^\n/, '')).filter(Boolean),
      };
    });
}

const newest = (head: string, depth: number): string[] => ['--no-merges', `--max-count=${depth}`, head];

/** The commits from `head` backwards, newest first and without merges. Undefined where there is no git binary. */
export function readHistory(
  root: string,
  head: string,
  env: Environment,
  depth = HISTORY_DEPTH,
): Commit[] | undefined {
  return readCommits(root, newest(head, depth), env);
}

/** As `readHistory`, for one head after another: each commit is read only once. */
export function historyReader(root: string, env: Environment): (head: string) => Commit[] {
  const known = new Map<string, Commit>();
  return (head) => {
    const hashes = git(root, ['rev-list', ...newest(head, HISTORY_DEPTH), '--'], env)?.match(/\w+/g) ?? [];
    const unknown = hashes.filter((hash) => !known.has(hash)).join('\n');
    const commits = unknown ? readCommits(root, ['--no-walk', '--stdin'], env, unknown) : [];
    for (const commit of commits ?? []) known.set(commit.hash, commit);
    return hashes.map((hash) => known.get(hash)!);
  };
}

interface Message {
  subject: Buffer;
  /** The terms of the subject, and under their name field those of the body. */
  keys: Set<number>;
}

const messages = new WeakMap<Commit, Message>();

function messageOf(commit: Commit, vocabulary: Vocabulary): Message {
  const known = messages.get(commit);
  if (known) return known;
  const subject = clip(redact(commit.subject), 200);
  const message = { subject: Buffer.from(subject), keys: new Set<number>() };
  const addTerms = (text: string, field: number): void =>
    vocabulary.scan(text, { add: (term) => message.keys.add(vocabulary.keys[term]! + field) });
  addTerms(subject, Field.text);
  addTerms(commit.body.replace(/^[\w-]+-by:.*$/gim, ''), Field.name);
  messages.set(commit, message);
  return message;
}

export type HistoryColumns = Pick<
  Columns,
  Extract<keyof Columns, `${'change' | 'commit' | 'subject'}${string}`>
>;

export function historyOf({ columns }: Index): HistoryColumns {
  const names = (Object.keys(COLUMNS) as ColumnName[]).filter((name) =>
    /^(?:change|commit|subject)/.test(name),
  );
  return Object.fromEntries(names.map((name) => [name, columns.all(name)])) as HistoryColumns;
}

export function historyColumns(
  history: readonly Commit[],
  ids: ReadonlyMap<string, number>,
  idCount: number,
): HistoryColumns {
  const vocabulary = new Vocabulary();
  const commits = history.flatMap((commit) => {
    const { time, paths } = commit;
    const files = paths.length <= MAX_COMMIT_FILES ? paths.flatMap((path) => ids.get(path) ?? []) : [];
    return files.length > 0 ? { time, files, ...messageOf(commit, vocabulary) } : [];
  });
  const files = commits.map((commit) => commit.files);
  const changes = inverted(files, idCount);

  const byTerm = new Map<number, number[]>();
  commits.forEach(({ keys }, commit) => {
    for (const key of keys) if (!byTerm.get(key)?.push(commit)) byTerm.set(key, [commit]);
  });
  const subjectKey = Uint32Array.from(byTerm.keys()).sort();
  const postings = Array.from(subjectKey, (term) => byTerm.get(term)!);
  const encoded = commits.map(({ subject }) => subject);

  return {
    changeEnds: endsOf(changes),
    change: joined(Uint16Array, changes),
    commitFileEnds: endsOf(files),
    commitFile: joined(Uint32Array, files),
    commitTime: Uint32Array.from(commits, ({ time }) => time),
    subjectEnds: endsOf(encoded),
    subject: joined(Uint8Array, encoded),
    subjectKey,
    subjectPostingEnds: endsOf(postings),
    subjectPosting: joined(Uint16Array, postings),
  };
}
