import { log, readTree, resolveRef, type TreeEntry } from 'isomorphic-git';
import fs from 'node:fs';
import type { Commit } from './history.ts';

/** isomorphic-git is a hundred times slower than git, and holds whole packs in memory. */
const DEPTH = 500;

interface GitDirs {
  dir: string;
  commonDir: string;
}

/** Empty before the first commit. */
export async function headWithoutGit({ dir, commonDir }: GitDirs): Promise<string> {
  const head = fs
    .readFileSync(`${dir}/HEAD`, 'utf8')
    .trim()
    .replace(/^ref: /, '');
  return resolveRef({ fs, gitdir: commonDir, ref: head }).catch(() => '');
}

export async function historyWithoutGit({ commonDir }: GitDirs, head: string): Promise<Commit[]> {
  const repository = { fs, gitdir: commonDir, cache: {} };

  async function entriesOf(oid: string | undefined): Promise<Map<string, TreeEntry>> {
    const entries = oid ? (await readTree({ ...repository, oid })).tree : [];
    return new Map(entries.map((entry) => [entry.path, entry]));
  }

  // Several times quicker than the library's own `walk`, because it never enters a folder that is unchanged.
  async function changedPaths(before: string | undefined, after: string, prefix: string): Promise<string[]> {
    const earlier = await entriesOf(before);
    const paths: string[] = [];
    for (const { path, oid, type } of (await entriesOf(after)).values()) {
      const old = earlier.get(path);
      if (old?.oid === oid) continue;
      if (type !== 'tree') paths.push(prefix + path);
      else
        paths.push(
          ...(await changedPaths(old?.type === 'tree' ? old.oid : undefined, oid, `${prefix}${path}/`)),
        );
    }
    return paths;
  }

  const commits = await log({ ...repository, ref: head, depth: DEPTH });
  const trees = new Map(commits.map(({ oid, commit }) => [oid, commit.tree]));
  const history: Commit[] = [];
  for (const { oid, commit } of commits) {
    const [parent, ...merged] = commit.parent;
    if (merged.length > 0 || (parent && !trees.has(parent))) continue;
    const paths = await changedPaths(parent && trees.get(parent), commit.tree, '');
    const [subject = '', ...rest] = commit.message.split('\n');
    history.push({
      hash: oid,
      time: commit.committer.timestamp,
      subject,
      body: rest.join('\n').trim().slice(0, 300),
      paths,
    });
  }
  return history;
}
