import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Failure } from '../repo/failure.ts';
import { gitBytes } from '../repo/git.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { decodeText } from '../repo/text.ts';
import { MAX_READ_BYTES, relativeInside, type Tree } from '../repo/tree.ts';
import { historyReader } from './history.ts';
import { Pool } from './pool.ts';
import { openIndexFile, type Index } from './reader.ts';
import { leftOutPaths } from './settings.ts';
import type { Source, SourceFile } from './source.ts';
import { updateIndex } from './update.ts';

export interface Snapshot {
  tree: Tree;
  index: Index;
  /** Every file of the commit, for reading many at once. */
  source(): Source;
}

export interface Past {
  /** The repository at a commit, given by its full hash. It knows nothing of later ones, and lasts until the next call. */
  at(commit: string): Promise<Snapshot>;
  close(): void;
}

type Blob = SourceFile & { hash: string };

function gitOutput(repo: Repo, args: string[], env: Environment, input?: string): Buffer {
  const output = repo.git && gitBytes(repo.root, args, env, input);
  if (!output) throw new Failure('Looking at past commits needs a git repository and the git program.');
  return output;
}

function blobsAt(repo: Repo, commit: string, env: Environment): Blob[] {
  const listing = gitOutput(repo, ['ls-tree', '-r', '-l', '-z', '--full-tree', commit], env).toString();
  return Array.from(
    listing.matchAll(/(?:^|\0)100\d+ blob (\w+) +(\d+)\t([^\0]+)/g),
    ([, hash, size, path]) => ({
      path: path!,
      hash: hash!,
      size: Number(size),
      stamp: parseInt(hash!.slice(0, 12), 16),
    }),
  );
}

function readBlobs(repo: Repo, blobs: readonly Blob[], env: Environment): Buffer[] {
  const output = gitOutput(repo, ['cat-file', '--batch'], env, blobs.map(({ hash }) => `${hash}\n`).join(''));
  let at = 0;
  return blobs.map(({ size }) => {
    const start = output.indexOf('\n', at) + 1;
    at = start + size + 1;
    return output.subarray(start, start + size);
  });
}

/**
 * Indexes past commits, each from the one before, so going in the order of time is quickest. Given a folder, it
 * keeps every index there for later runs; otherwise it works in a temporary one.
 */
export function openPast(repo: Repo, env: Environment, keepIn?: string): Past {
  const folder = keepIn ?? mkdtempSync(join(tmpdir(), 'skimline-past-'));
  const isLeftOut = leftOutPaths(repo, env);
  const pool = new Pool();
  const historyFrom = historyReader(repo.root, env);
  const smallBlobs = new Map<string, Buffer>();
  let latest: { commit: string; path: string; snapshot: Snapshot } | undefined;

  /** Each step reads the same few settings files again, and a git process for each would be most of its cost. */
  function readBlob(blob: Blob): Buffer {
    const bytes = smallBlobs.get(blob.hash) ?? readBlobs(repo, [blob], env)[0]!;
    if (blob.size < 16 * 1024) smallBlobs.set(blob.hash, bytes);
    return bytes;
  }

  function sourceAt(commit: string, blobs: ReadonlyMap<string, Blob>): Source {
    return {
      files: [...blobs.values()],
      head: commit,
      read(paths) {
        const wanted = paths.map((path) => blobs.get(path)!);
        return wanted.length === 1 ? wanted.map(readBlob) : readBlobs(repo, wanted, env);
      },
      history: async () => historyFrom(commit),
      changed: () => [],
    };
  }

  function treeOf(blobs: () => ReadonlyMap<string, Blob>): Tree {
    return {
      root: repo.root,
      locate(given, cwd = repo.root) {
        const path = relativeInside(repo.root, resolve(cwd, given));
        return path && isLeftOut(path) ? undefined : path;
      },
      stat: (path) => blobs().get(path),
      read(path) {
        const blob = blobs().get(path);
        return blob && blob.size <= MAX_READ_BYTES ? decodeText(readBlob(blob)) : undefined;
      },
    };
  }

  async function at(commit: string): Promise<Snapshot> {
    if (latest?.commit === commit) return latest.snapshot;
    let listed: Map<string, Blob> | undefined;
    const blobs = (): Map<string, Blob> =>
      (listed ??= new Map(
        blobsAt(repo, commit, env).flatMap((blob) => (isLeftOut(blob.path) ? [] : [[blob.path, blob]])),
      ));

    const path = join(folder, `${keepIn ? commit : 'past'}.index`);
    latest?.snapshot.index.close();
    const earlier = latest ? [latest.path] : [];
    latest = undefined;
    if (!keepIn || !existsSync(path))
      await updateIndex({ source: sourceAt(commit, blobs()), path, earlier, pool });
    latest = {
      commit,
      path,
      snapshot: { tree: treeOf(blobs), index: openIndexFile(path)!, source: () => sourceAt(commit, blobs()) },
    };
    return latest.snapshot;
  }

  function close(): void {
    latest?.snapshot.index.close();
    void pool.close();
    if (!keepIn) rmSync(folder, { recursive: true, force: true });
  }

  return { at, close };
}
