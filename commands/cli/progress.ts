import { Presets, SingleBar } from 'cli-progress';
import type { Terminal } from './command.ts';

export type Progress = (label: string, done: number, total: number) => void;

const LINE_INTERVAL_MS = 5000;

/** Runs a long job, with a bar for a person and a line now and then for a log. */
export async function withProgress<T>(
  terminal: Terminal,
  job: (progress: Progress) => Promise<T>,
): Promise<T> {
  const format = '{label} {bar} {value}/{total}';
  const bar = new SingleBar({ format, clearOnComplete: true, barsize: 30 }, Presets.shades_classic);
  let shownAt = Date.now();

  function progress(label: string, done: number, total: number): void {
    if (terminal.interactive) {
      if (!bar.isActive) bar.start(total, done, { label });
      bar.setTotal(total);
      bar.update(done, { label });
    } else if (Date.now() - shownAt >= LINE_INTERVAL_MS) {
      shownAt = Date.now();
      terminal.warn(`${label}: ${done} of ${total}`);
    }
  }
  return job(progress).finally(() => bar.stop());
}
