import type { Repo } from '../repo/root.ts';

export interface Index {
  fileCount: number;
}

export function openIndex(repo: Repo): Index | undefined {
  return repo.root ? undefined : { fileCount: 0 };
}
