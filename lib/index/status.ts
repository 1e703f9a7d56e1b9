import type { Repo } from '../repo/root.ts';
import type { Summary } from './format.ts';
import { openIndex } from './reader.ts';
import { lastRefresh } from './schedule.ts';

export interface IndexStatus extends Pick<Summary, 'files' | 'unparsed' | 'roles' | 'head'> {
  /** Links from a file to one it imports or uses. */
  dependencies: number;
  commits: number;
  /** On disk, with the packs. */
  bytes: number;
  /** When the files were last compared with the index. */
  checkedAt?: string;
}

/** Undefined when there is no usable index. */
export function indexStatus(repo: Repo): IndexStatus | undefined {
  const index = openIndex(repo);
  if (!index) return undefined;
  index.close();
  const { files, unparsed, roles, head } = index.summary;
  const { bytes, header } = index.columns;
  const last = lastRefresh(repo);
  return {
    files,
    unparsed,
    roles,
    head,
    dependencies: index.columns.count('import'),
    commits: index.commitCount,
    bytes: Object.values(header.packs).reduce((sum, pack) => sum + pack.bytes, bytes),
    checkedAt: last && new Date(last.began).toISOString(),
  };
}
