import { Presets, SingleBar } from 'cli-progress';
import { refreshIndex } from '../../lib/index/refresh.ts';
import { Failure } from '../../lib/repo/failure.ts';
import type { Repo } from '../../lib/repo/root.ts';
import type { Terminal } from './command.ts';

const STAGES = { words: 'Reading words  ', symbols: 'Parsing symbols' };

/** Returns when the index is complete and current, and shows a progress bar to a person who waits. */
export async function buildIndex(repo: Repo, terminal: Terminal): Promise<void> {
  const format = '{stage} {bar} {percentage}%  {value}/{total} files';
  const bar = new SingleBar({ format, clearOnComplete: true, barsize: 30 }, Presets.shades_classic);
  function onProgress(stage: keyof typeof STAGES, done: number, total: number): void {
    if (!bar.isActive) bar.start(total, done, { stage: STAGES[stage] });
    bar.setTotal(total);
    bar.update(done, { stage: STAGES[stage] });
  }

  const isCurrent = await refreshIndex(
    repo,
    terminal.env,
    terminal.interactive ? { onProgress } : {},
  ).finally(() => bar.stop());
  if (!isCurrent) throw new Failure('Another refresh of this repository has been running for 20 minutes.');
}
