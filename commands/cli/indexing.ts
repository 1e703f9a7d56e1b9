import { refreshIndex } from '../../lib/index/refresh.ts';
import { Failure } from '../../lib/repo/failure.ts';
import type { Repo } from '../../lib/repo/root.ts';
import type { Terminal } from './command.ts';
import { withProgress } from './progress.ts';

const STAGES = { words: 'Reading files', symbols: 'Parsing files' };

/** Returns when the index is complete and current. */
export async function buildIndex(repo: Repo, terminal: Terminal): Promise<void> {
  const isCurrent = await withProgress(terminal, (progress) =>
    refreshIndex(repo, terminal.env, {
      onProgress: (stage, done, total) => progress(STAGES[stage], done, total),
    }),
  );
  if (!isCurrent) throw new Failure('Another refresh of this repository has been running for 20 minutes.');
}
