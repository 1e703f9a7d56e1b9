import { git } from '../repo/git.ts';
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

/** The commits from `head` backwards, newest first and without merges. Undefined where there is no git binary. */
export function readHistory(
  root: string,
  head: string,
  env: Environment,
  depth = HISTORY_DEPTH,
): Commit[] | undefined {
  const format = [
    '--format=%x00%x01%H %ct %s%n%<(300,trunc)%b',
    '--name-only',
    '-z',
    '--no-renames',
    '--no-merges',
    '--no-show-signature',
  ];
  return git(root, ['log', ...format, `--max-count=${depth}`, head, '--'], env)
    ?.split('\0\x01')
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
  const commits = history
    .filter(({ paths }) => paths.length <= MAX_COMMIT_FILES)
    .map(({ time, subject, body, paths }) => ({
      time,
      subject,
      body,
      files: paths.flatMap((path) => ids.get(path) ?? []),
    }))
    .filter(({ files }) => files.length > 0);
  const files = commits.map((commit) => commit.files);
  const changes = inverted(files, idCount);
  const subjects = commits.map(({ subject }) => clip(redact(subject), 200));

  const byTerm = new Map<number, number[]>();
  const vocabulary = new Vocabulary();
  function addTerms(text: string, field: number, commit: number): void {
    vocabulary.scan(text, {
      add(term) {
        const key = vocabulary.keys[term]! + field;
        const list = byTerm.get(key);
        if (!list) byTerm.set(key, [commit]);
        else if (list.at(-1) !== commit) list.push(commit);
      },
    });
  }
  commits.forEach(({ body }, commit) => {
    addTerms(subjects[commit]!, Field.text, commit);
    addTerms(body.replace(/^[\w-]+-by:.*$/gim, ''), Field.name, commit);
  });
  const subjectKey = Uint32Array.from(byTerm.keys()).sort();
  const postings = Array.from(subjectKey, (term) => byTerm.get(term)!);
  const encoded = subjects.map((subject) => Buffer.from(subject));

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
