import type { Tree } from '../repo/tree.ts';
import type { Structure } from '../syntax/structure.ts';
import type { Index } from './reader.ts';
import { FileRecord } from './record.ts';

interface Sources {
  tree: Tree;
  index: Index | undefined;
}

/** The indexed record of a file, if it still describes the file and the file may be shown. */
function freshRecord({ tree, index }: Sources, path: string): FileRecord | undefined {
  const file = index?.find(path);
  return file?.parsed && file.stamp === tree.stat(path)?.stamp ? index!.record(file) : undefined;
}

/** The record of a file as it is now: from the index where that holds, or else parsed on the spot. */
export async function currentRecord(sources: Sources, path: string): Promise<FileRecord | undefined> {
  const fresh = freshRecord(sources, path);
  if (fresh) return fresh;
  const text = sources.tree.read(path);
  if (text === undefined) return undefined;
  const { reanalyse } = await import('./reanalyse.ts');
  return new FileRecord(await reanalyse(path, text));
}

/** Undefined for a file that is gone, may not be shown, or has no grammar. Secrets are removed. */
export async function currentStructure(sources: Sources, path: string): Promise<Structure | undefined> {
  return (await currentRecord(sources, path))?.structure();
}
