import { setPriority } from 'node:os';
import { logError } from '../../repo/error-log.ts';
import { findRepo } from '../../repo/root.ts';
import type { ShelfName } from '../store.ts';
import { rebuildIndex } from './rebuild.ts';

const [root, ...shelves] = process.argv.slice(2) as [string, ...ShelfName[]];
const repo = findRepo(root, process.env);
if (repo?.root === root) {
  try {
    setPriority(19);
    for (const shelf of shelves) rebuildIndex(repo, shelf);
  } catch (error) {
    logError(repo, 'memory index', error);
  }
}
